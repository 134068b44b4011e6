#include "ui/state/scene_fitter.h"

#include "io/scenes/scene_reader.h"
#include "io/scenes/scene_writer.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace whorl::ui {
namespace {

constexpr auto reshapable_scenes =
    std::to_array<std::string_view>({"jets", "ambient", "paint", "empty"});
constexpr double max_aspect = 2.5;
/// A smaller change of the aspect, such as a browser's bar makes, reshapes nothing.
constexpr double min_aspect_change = 1.3;

double aspect_of(Vec2 room) {
    return std::clamp(room.x / room.y, 1 / max_aspect, max_aspect);
}

bool same_scene(const Scene& a, const Scene& b) {
    return io::to_toml(a) == io::to_toml(b);
}

} // namespace

Scene fitted_to(Vec2 room, std::string_view id, Scene scene) {
    if (std::ranges::count(reshapable_scenes, id) == 0) return scene;
    const double aspect = aspect_of(room);
    const Vec2 before = scene.domain.size;
    const double h = before.y / scene.grid.resolution;
    const double rows = 2 * std::round(std::sqrt(before.x * before.y / aspect) / h / 2);
    const Vec2 size = Vec2(std::round(rows * aspect), rows) * h;
    const auto turned = [&](Vec2 vector) { return aspect < 1 ? Vec2(vector.y, vector.x) : vector; };
    for (Emitter& emitter : scene.emitters.list) {
        emitter.at = turned(emitter.at / before) * size;
        if (emitter.velocity) emitter.velocity = turned(*emitter.velocity);
    }
    for (Start& start : scene.starts) start.at = turned(start.at / before) * size;
    scene.domain.size = size;
    scene.grid.resolution = static_cast<int>(rows);
    return scene;
}

// A scene that was opened with other settings is left as it is.
void SceneFitter::find_originals(Vec2 room) {
    for (std::size_t i = 0; i < documents_.scenes.size(); ++i) {
        const SceneEntry& entry = documents_.scenes[i];
        if (std::ranges::count(reshapable_scenes, entry.id) == 0) continue;
        const Scene original = io::read_scene(io::fetch_scene(entry.id)).scene;
        if (same_scene(entry.scene, original) ||
            same_scene(entry.scene, fitted_to(room, entry.id, original)))
            originals_.emplace(i, original);
    }
}

void SceneFitter::fit(Vec2 room) {
    const double aspect = aspect_of(room);
    if (aspect_ && std::max(aspect / *aspect_, *aspect_ / aspect) < min_aspect_change) return;
    if (!aspect_) find_originals(room);
    aspect_ = aspect;
    for (const auto& [index, original] : originals_) {
        SceneEntry& entry = documents_.scenes[index];
        Scene fitted = fitted_to(room, entry.id, original);
        const bool strokes_fade = original.ink.fade > 0 && !live_.paused;
        const bool restarts = index == documents_.chosen_scene && !documents_.is_opening() &&
                              !live_.comparing() && (strokes_fade || !documents_.unsaved()) &&
                              same_scene(live_.scene(), entry.scene) &&
                              !same_scene(fitted, entry.scene);
        if (restarts)
            documents_.reload(std::move(fitted));
        else
            entry.scene = std::move(fitted);
    }
}

} // namespace whorl::ui
