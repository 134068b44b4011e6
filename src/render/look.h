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
};

} // namespace whorl::render
