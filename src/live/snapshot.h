#pragma once

#include "core/grid.h"
#include "whorl/session.h"

#include <array>
#include <cstdint>
#include <vector>

namespace whorl::live {

/// A copy of a session's fields and readouts, to be drawn while the session steps on.
class Snapshot {
public:
    /// A field with more than `finest` cells along an axis is averaged down to fit.
    void capture(Session& session, glm::ivec2 finest);

    /// Any quantity but the pressure.
    [[nodiscard]] FieldView view(Quantity quantity) const;
    /// The cell under a point, given as shares of the box's width and height.
    [[nodiscard]] float value_at(Quantity quantity, Vec2 share) const;

    Readouts readouts;
    Vec2 box{1, 1};          ///< The size of the domain, snapped to the grid.
    double last_step_ms = 0; ///< The wall time of the latest steps, each.

private:
    struct Plane {
        std::vector<float> values;
        int columns = 0;
        int rows = 0;
    };

    static void copy(FieldView from, glm::ivec2 finest, Plane& to);

    std::array<Plane, static_cast<std::size_t>(Quantity::divergence) + 1> planes_;
};

} // namespace whorl::live
