#pragma once

#include "render/look.h"
#include "whorl/field_view.h"

#include <cstdint>
#include <functional>
#include <vector>

namespace whorl::render {

/// What there is to draw.
struct Flow {
    /// Gives any of the view's `fields_of`. Each must stay valid while the others are asked for.
    std::function<FieldView(Quantity)> field;
    std::uint64_t serial = 0; ///< Fields are uploaded again only when this changes.
    Vec2 box{1, 1};
    glm::bvec2 periodic{false, false};
    double time = 0; ///< Simulated seconds, by which streaks move.
    /// Seconds by which ink and streaks are carried on for display, so that slow motion and fast
    /// monitors show smooth movement between two steps.
    double lead = 0;
};

/// The fields whose values a picture's colours stand for: one, or the parts of a vector or of the
/// ink. For the remainder of a projection, those that the gradient is taken from.
[[nodiscard]] std::vector<Quantity> coloured_fields(const Look& look);

/// All that drawing a view reads.
[[nodiscard]] std::vector<Quantity> fields_of(View view);

} // namespace whorl::render
