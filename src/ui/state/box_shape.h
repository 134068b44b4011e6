#pragma once

#include "live/live_session.h"

#include <array>

namespace whorl::ui {

struct BoxShape {
    const char* name;
    double aspect; ///< The width over the height.
};

inline constexpr auto box_shapes = std::to_array<BoxShape>({{"Square", 1},
                                                            {"4:3", 4.0 / 3},
                                                            {"3:2", 1.5},
                                                            {"16:9", 16.0 / 9},
                                                            {"2:1", 2},
                                                            {"3:1", 3},
                                                            {"3:4", 0.75},
                                                            {"9:16", 9.0 / 16}});

/// Changes the width of the box on every side. Objects keep their fraction of it, except for those
/// that formulas move and for bodies in a scene with joints.
void reshape_box(live::LiveSession& live, double aspect);

/// Gives the box those sides, on every side of a comparison. The cells keep their size, and the
/// objects their distances from the left edge and from the middle of the height and the depth.
void resize_box(live::LiveSession& live, Vec3 size);

} // namespace whorl::ui
