#pragma once

#include "whorl/scene.h"

#include <filesystem>
#include <string>
#include <vector>

namespace whorl::ui {

/// A scene that a window can show, and where it comes from.
struct SceneChoice {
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

[[nodiscard]] SceneChoice file_choice(Scene scene, const std::filesystem::path& file);
/// It is called `name` if its scene has no title. It is saved to `file`, unless that is empty.
[[nodiscard]] SceneChoice document_choice(const Scene& scene, const std::string& name,
                                          const std::filesystem::path& file);

} // namespace whorl::ui
