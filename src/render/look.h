#pragma once

namespace whorl::render {

enum class View { ink, divergence, velocity };

/// How a flow is shown. None of it touches the simulation.
struct Look {
    View view = View::ink;
    bool shading = true;
    bool bloom = true;
    double exposure = 1;         ///< Ink is multiplied by this before it is mapped to the screen.
    double divergence_range = 4; ///< 1/s: the divergence that is shown at full colour.
    double speed_range = 1.5;    ///< The speed at the top of the colour map.
};

} // namespace whorl::render
