#pragma once

#include "whorl/scene.h"

namespace whorl::render {

/// The three pictures of the Helmholtz-Hodge view: raw = gradient + remainder.
enum class Part { raw, gradient, remainder };

enum class Axis { x, y, z };

/// From where a 3D box is seen.
struct Orbit {
    static constexpr double furthest = 0.5;
    static constexpr double closest = 8;

    double turn = 28; ///< Degrees from the front toward the right.
    double tilt = 16; ///< Degrees above the level.
    double zoom = 1;

    bool operator==(const Orbit&) const = default;
};

/// How a flow is shown. None of it touches the simulation. A range is the size that gets the
/// strongest colour. None follows the flow, so that a change of colour is a change in the flow.
struct Look {
    View view = View::ink;
    Part part = Part::raw;
    bool shading = true;
    bool bloom = true;
    double exposure = 1; ///< Ink is multiplied by this before it is mapped to the screen.
    double divergence_range = 4;
    double speed_range = 1.5;
    double pressure_range = 0.3;
    double curl_range = 40;
    double residual_range = 4;
    double gradient_range = 0.2; ///< A projection takes out only a small part of the velocity.
    double temperature_range = 1;
    double middle_temperature = 0; ///< What the range is counted from.
    int tracers = 0;               ///< How many are drawn over the view.
    bool streamlines = false;
    bool transparent = false; ///< What is dark lets through, and there is no background.
    bool rays = false;
    // The rest is for 3D scenes.
    Orbit orbit{};
    Axis slice_axis = Axis::z;
    double slice_at = 0.5; ///< As a share of the box.
    bool face_on = false;  ///< The slice alone, as if it were a 2D scene.
    bool box = true;       ///< Its edges and its floor.

    /// Whether a 3D scene is seen from the orbit. The three pictures of the Hodge view never are.
    [[nodiscard]] bool orbits() const { return !face_on && view != View::hodge; }
    [[nodiscard]] bool shows_smoke() const { return orbits() && view == View::ink; }
};

/// As many tracers as a picture takes well.
inline constexpr int usual_tracers = 4000;

/// `look` with what `scene` wants drawn over its view, and colours that reach from its background
/// temperature to those of its edges. The camera and the slice go back to where they start.
[[nodiscard]] Look look_for(const Scene& scene, Look look = {});

/// The width and height of all that a view shows of `box`: the Hodge view has three pictures.
[[nodiscard]] Vec2 shape_of_view(View view, Vec2 box);

} // namespace whorl::render
