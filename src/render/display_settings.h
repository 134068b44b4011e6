#pragma once

#include "geometry/polyline.h"
#include "live/slice.h"
#include "whorl/scene.h"

namespace whorl::render {

/// The three pictures of the Helmholtz-Hodge view: raw = gradient + remainder.
enum class HodgePart { raw, gradient, remainder };

enum class Axis { x, y, z };

/// The position of the camera around a 3D box.
struct Orbit {
    static constexpr double min_zoom = 0.5;
    static constexpr double max_zoom = 8;

    double turn = 28; ///< The azimuth, in degrees from the front toward the right.
    double tilt = 16; ///< The elevation, in degrees above the horizontal.
    double zoom = 1;

    bool operator==(const Orbit&) const = default;
};

/// How a flow is shown: the settings of `--look`, none of which affects the simulation. A range is
/// the magnitude that gets the strongest colour. Ranges never adapt to the flow, so a change of
/// colour always means a change in the flow.
struct DisplaySettings {
    View view = View::ink;
    HodgePart part = HodgePart::raw;
    bool shading = true;
    bool bloom = true;
    double exposure = 1; ///< Ink is multiplied by this before it is mapped to the screen.
    double divergence_range = 4;
    double speed_range = 1.5;
    double pressure_range = 0.3;
    double vorticity_range = 40;
    double residual_range = 4;
    double gradient_range = 0.2; ///< A projection takes out only a small part of the velocity.
    double fluctuation_range = 0.6;
    double temperature_range = 1;
    double middle_temperature = 0; ///< The centre of the temperature's colour map.
    int tracers = 0;               ///< The number of tracer particles over the view.
    bool streamlines = false;
    bool bodies = true;       ///< Draw the obstacles and the joints of a 2D scene.
    bool transparent = false; ///< Dark parts are transparent, and there is no background.
    bool rays = false;
    // These are for exports, and have no keys.
    bool dithers = true;      ///< The picture has 8 bits, and is dithered against banding.
    bool high_range = false;  ///< Bright light goes past white, and is not compressed toward it.
    bool flames_only = false; ///< Only the light of the flames is drawn.
    /// The part of a 3D picture to draw, as fractions of one that has the `shape_in_orbit`.
    std::optional<Bounds> crop{};
    // The rest is for 3D scenes.
    Orbit orbit{};
    Axis slice_axis = Axis::z;
    double slice_at = 0.5; ///< As a fraction of the box.
    bool face_on = false;  ///< Show only the slice, as if it were a 2D scene.
    bool box = true;       ///< Draw the box's edges and floor.

    /// Whether a 3D scene is drawn in perspective. The Hodge view is always flat.
    [[nodiscard]] bool orbits() const { return !face_on && view != View::hodge; }
    [[nodiscard]] bool shows_smoke() const { return orbits() && view == View::ink; }
};

/// Whether ink shows on plain black. On any other background it has no bloom by default, so that
/// it looks as its transparent export does when that is laid over the background.
[[nodiscard]] inline bool glows_on_black(const Scene& scene) {
    return scene.show.background.name.empty();
}

/// The number of tracers that switching them on gives.
inline constexpr int default_tracers = 4000;

/// Applies a scene's `show` keys, fits the colour ranges to its scales, and resets the camera
/// and the slice.
[[nodiscard]] DisplaySettings display_for(const Scene& scene, DisplaySettings display = {});

[[nodiscard]] inline live::Slice slice_of(const DisplaySettings& display) {
    return {static_cast<int>(display.slice_axis), display.slice_at};
}

/// The width and height of one picture of a scene: of its box, its slice or its perspective view.
/// They follow "domain.size" as stated, before the sides snap to whole cells.
[[nodiscard]] Vec2 stated_shape(const DisplaySettings& display, const Scene& scene);

/// The width and height of a view of `box`. The Hodge view is three pictures side by side.
[[nodiscard]] Vec2 shape_of_view(View view, Vec2 box);

} // namespace whorl::render
