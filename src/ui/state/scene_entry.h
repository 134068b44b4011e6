#pragma once

#include "base/strings.h"
#include "whorl/scene.h"

#include <filesystem>
#include <string>
#include <vector>

namespace whorl::ui {

/// A scene that a window can show, and where it comes from.
struct SceneEntry {
    std::string name;
    Scene scene;
    std::string id{};                    ///< Of a built-in scene, such as "tunnel".
    std::filesystem::path file{};        ///< The scene file that it comes from, if any.
    std::vector<std::string> settings{}; ///< From the command line, for when that is read again.
    std::filesystem::path document{};    ///< The document that it comes from, if any.
    bool listed = true;                  ///< In the gallery. A document's is not.
    std::string warning{};               ///< About the first key of its file that has no effect.

    [[nodiscard]] bool is_lesson() const { return !scene.lesson.task.empty(); }
};

[[nodiscard]] inline SceneEntry file_entry(Scene scene, const std::filesystem::path& file) {
    std::string name = one_line(scene.title.empty() ? file.filename().string() : scene.title);
    return {.name = std::move(name), .scene = std::move(scene), .file = file};
}
/// It is called `name` if its scene has no title. It is saved to `file`, unless that is empty.
[[nodiscard]] inline SceneEntry document_entry(const Scene& scene, const std::string& name,
                                               const std::filesystem::path& file) {
    SceneEntry choice{.name = "", .scene = scene, .document = file, .listed = false};
    choice.name = one_line(choice.scene.title.empty() ? name : choice.scene.title);
    choice.scene.lesson = {}; // Its words were for the flow that it began as.
    return choice;
}

} // namespace whorl::ui
