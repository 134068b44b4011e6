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
    std::string id{};                    ///< A built-in scene's name, such as "tunnel".
    std::filesystem::path file{};        ///< The scene file that it comes from, if any.
    std::vector<std::string> settings{}; ///< The `--set` options, to apply again on a reload.
    std::filesystem::path document{};    ///< The document that it comes from, if any.
    bool listed = true;    ///< Whether the gallery lists it. A document is not listed.
    std::string warning{}; ///< Names the file's first key that has no effect.

    [[nodiscard]] bool is_lesson() const { return !scene.lesson.task.empty(); }
};

[[nodiscard]] inline SceneEntry file_entry(Scene scene, const std::filesystem::path& file) {
    std::string name = one_line(scene.title.empty() ? file.filename().string() : scene.title);
    return {.name = std::move(name), .scene = std::move(scene), .file = file};
}
/// Makes a document's entry. `name` stands in for a missing title, and `file` may be empty.
[[nodiscard]] inline SceneEntry document_entry(const Scene& scene, const std::string& name,
                                               const std::filesystem::path& file) {
    SceneEntry entry{.name = "", .scene = scene, .document = file, .listed = false};
    entry.name = one_line(entry.scene.title.empty() ? name : entry.scene.title);
    entry.scene.lesson = {}; // A lesson's text would not describe the edited flow.
    return entry;
}

} // namespace whorl::ui
