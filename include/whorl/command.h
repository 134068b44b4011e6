#pragma once

#include "whorl/field_view.h"
#include "whorl/scene.h"
#include "whorl/value.h"

#include <string>
#include <variant>
#include <vector>

namespace whorl {

/// One straight piece of a drag, or a dab of ink if `from` equals `to`.
/// Pieces add up: a path has the same effect however it is cut.
struct Stir {
    Vec2 from{0, 0};
    Vec2 to{0, 0};
    double seconds = 1.0 / 60; ///< How long the pointer took, which gives its velocity.
    Brush brush;
};

/// Changes one scene key, such as "fluid.viscosity". The flow carries over, also to a new grid.
/// An edge that becomes periodic, or stops being so, takes its opposite along.
struct Set {
    std::string key;
    Value value;
};

/// Removes the ink, which starts its ledger anew, and leaves the motion.
struct ClearInk {};

/// Goes back to still, empty fluid at time zero. The settings stay.
struct Reset {};

/// Starts another scene from time zero.
struct LoadScene {
    Scene scene;
};

/// Replaces one field with `values`: rows from the bottom up, with no padding.
struct LoadField {
    Quantity quantity = Quantity::u;
    std::vector<float> values;
};

/// Every change to a running simulation is one of these.
using Command = std::variant<Stir, Set, ClearInk, Reset, LoadScene, LoadField>;

} // namespace whorl
