#pragma once

#include "io/scenes/scene_reader.h"
#include "whorl/command.h"

#include <map>
#include <string>
#include <vector>

namespace whorl::io {

// A link opens with one click and may come from anybody, so it has limits below those of a scene.
inline constexpr double max_link_cells = 1 << 20;     ///< Of the velocity's grid.
inline constexpr double max_link_ink_cells = 1 << 22; ///< Of the ink's grid.
inline constexpr std::size_t max_link_objects = 1000;
/// The contacts of bodies that all overlap cost the cube of their number, and cannot be
/// interrupted.
inline constexpr std::size_t max_link_free_bodies = 120;
/// Of all walls, polygons and strokes, and of the outlines of free pictures and texts.
inline constexpr std::size_t max_link_points = 5000;
/// Of the walls and polygons that are free. Their division into convex pieces takes cubic time.
inline constexpr std::size_t max_link_free_points = 200;
/// Cutting the obstacles and laying the starts cannot be interrupted, so their work has a limit.
/// Its unit is one cell against one point of a polygon, which takes up to 10 ns on a desktop.
inline constexpr double max_link_work = 1 << 28;
inline constexpr std::size_t max_link_images = 16; ///< Pictures and texts together.
inline constexpr int max_link_picture_side = 2048;

/// What a shared link holds. bindings/web/link.js encodes it, as docs/browser.md describes.
struct SceneLink {
    std::string name{}; ///< A built-in scene. If it is empty, `toml` is the scene.
    std::string toml{};
    std::vector<std::string> settings{};           ///< Each is "KEY=VALUE", as for `--set`.
    std::vector<std::string> look{};               ///< The same, as for `--look`.
    std::map<std::string, std::string> pictures{}; ///< The bytes of each PNG or JPEG, by its name.
};

struct LinkedScene {
    ParsedScene parsed;
    std::vector<Set> look;
};

/// Reads a link's scene, and never a file. Throws `InputError`, also if it is past a link's limits.
[[nodiscard]] LinkedScene read_link(const SceneLink& link);

/// Makes the link to a scene, which is only `builtin`'s name if that is the same scene. Throws
/// `InputError` if it is past a link's limits. The pictures may still have to be made smaller.
[[nodiscard]] SceneLink link_to(const Scene& scene, std::span<const Set> look,
                                const std::string& builtin = "");

} // namespace whorl::io
