#include "render/display_settings.h"

#include "geometry/signed_distance.h"
#include "render/volume/orbit_camera.h"
#include "scene/carried_scalars.h"
#include "scene/dimensions.h"
#include "scene/edges.h"
#include "scene/formulas/peaks.h"
#include "scene/scales.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

namespace whorl::render {
namespace {

/// The default ranges suit a box of height 1 that is stirred at a speed of 1. A scale that is known
/// only roughly is rounded to a power of 4, so scenes of about that size share their colours.
double rough_scale(double scale) {
    return std::pow(4.0, std::trunc(std::log2(scale) / 2 + std::copysign(0.25, scale - 1)));
}

double rounded_range(double range) {
    range = std::clamp(range, 1e-9, 1e9);
    const double unit = std::pow(10.0, std::floor(std::log10(range)) - 1);
    return std::round(range / unit) * unit;
}

/// The size of the eddies that a stream makes: that of the first obstacle, or else a fifth of the
/// height.
double eddy_size(const Scene& scene) {
    const double fallback = scene.domain.size.y / 5;
    if (scene.obstacles.empty()) return fallback;
    const auto [low, high] =
        SignedDistance(scene.obstacles.front()).bounds(pose_of(scene.obstacles.front()));
    return std::min(std::max(high.x - low.x, high.y - low.y) / 2 + (high.y - low.y) / 2, fallback);
}

void fit_ranges(const Scene& scene, DisplaySettings& display) {
    const DisplaySettings unit;
    const double height = rough_scale(scene.domain.size.y);
    const double driven = driving_speed(scene);
    const double stirred = stirring_speed(scene);
    const bool is_driven = driven > 0 && stirred <= 2 * driven;
    // With nothing else to move the fluid, the mouse crosses the box in about a second.
    const double speed = is_driven ? driven : stirred > 0 ? rough_scale(stirred) : height;
    display.speed_range = rounded_range(unit.speed_range * speed);
    display.gradient_range = rounded_range(unit.gradient_range * speed);
    display.fluctuation_range = rounded_range(unit.fluctuation_range * speed);
    const bool has_stagnation = is_driven && !scene.obstacles.empty();
    display.pressure_range =
        rounded_range((has_stagnation ? 0.75 : unit.pressure_range) * speed * speed);
    if (scene.liquid.enabled && gravity_of(scene) != Vec3(0)) {
        const double head = glm::length(gravity_of(scene)) * scene.domain.size.y;
        display.speed_range = rounded_range(std::max(std::sqrt(head), stirred));
        display.pressure_range = rounded_range(0.6 * head);
    }
    display.vorticity_range = rounded_range(is_driven ? 4 * speed / eddy_size(scene)
                                                      : unit.vorticity_range * speed / height);
    display.divergence_range = display.residual_range =
        rounded_range(unit.divergence_range * rough_scale(speed / height));
    display.middle_temperature = temperature_scalar.background(scene);
    double started = 0;
    for (const Start& start : scene.starts)
        if (start.shape != Pattern::everywhere) started = std::max(started, std::abs(start.heat));
    const double imposed = imposed_temperature_difference(scene);
    display.temperature_range = imposed > 0   ? imposed
                                : started > 0 ? rounded_range(rough_scale(started))
                                              : unit.temperature_range;
}

} // namespace

DisplaySettings display_for(const Scene& scene, DisplaySettings display) {
    display.tracers = scene.show.tracers;
    display.streamlines = scene.show.streamlines;
    display.rays = scene.show.rays;
    display.bloom = display.bloom && glows_on_black(scene);
    display.orbit = {};
    display.slice_axis = Axis::z;
    display.slice_at = DisplaySettings{}.slice_at;
    display.face_on = false;
    fit_ranges(*WithPeaks(scene), display);
    return display;
}

Vec2 stated_shape(const DisplaySettings& display, const Scene& scene) {
    if (!is_3d(scene)) return scene.domain.size;
    const Grid grid = velocity_grid(scene);
    if (display.orbits()) return shape_in_orbit(grid.extent());
    const Vec3 box(scene.domain.size, *scene.domain.depth);
    const live::SlicePlane plane(slice_of(display), grid);
    return {box[plane.box_axis(0)], box[plane.box_axis(1)]};
}

Vec2 shape_of_view(View view, Vec2 box) {
    if (view != View::hodge) return box;
    return box * (box.x < 1.5 * box.y ? Vec2(3.02, 1) : Vec2(1, 3.02));
}

} // namespace whorl::render
