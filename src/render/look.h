#pragma once

#include "whorl/scene.h"

namespace whorl::render {

/// The three pictures of the Helmholtz-Hodge view: raw = gradient + remainder.
enum class Part { raw, gradient, remainder };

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
    int tracers = 0; ///< How many are drawn over the view.
    bool streamlines = false;
    bool transparent = false; ///< What is dark lets through, and there is no background.
    bool rays = false;
};

/// As many tracers as a picture takes well.
inline constexpr int usual_tracers = 4000;

/// `look` with what `scene` wants drawn over its view, and colours that span its edges'
/// temperatures.
[[nodiscard]] Look look_for(const Scene& scene, Look look = {});

/// The width and height of all that a view shows of `box`: the Hodge view has three pictures.
[[nodiscard]] Vec2 shape_of_view(View view, Vec2 box);

} // namespace whorl::render
