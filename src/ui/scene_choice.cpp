#include "ui/scene_choice.h"

#include "base/strings.h"

namespace whorl::ui {

SceneChoice file_choice(Scene scene, const std::filesystem::path& file) {
    std::string name = one_line(scene.title.empty() ? file.filename().string() : scene.title);
    return {.name = std::move(name), .scene = std::move(scene), .file = file};
}

SceneChoice document_choice(const Scene& scene, const std::string& name,
                            const std::filesystem::path& file) {
    SceneChoice choice{.name = "", .scene = scene, .document = file, .listed = false};
    choice.name = one_line(choice.scene.title.empty() ? name : choice.scene.title);
    choice.scene.lesson = {}; // Its words were for the flow that it began as.
    return choice;
}

} // namespace whorl::ui
