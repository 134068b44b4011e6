#pragma once

#include "base/picture.h"
#include "geometry/polyline.h"

#include <array>
#include <optional>
#include <vector>

namespace whorl::render {

/// Finds the part of a transparent picture that any of its frames covers. Bounds are fractions of
/// the picture, from its bottom left corner.
class ContentBounds {
public:
    /// All frames must have one size.
    void add(const Picture& frame);
    /// It leaves out stray wisps, and is empty if nothing was seen.
    [[nodiscard]] std::optional<Bounds> bounds() const;

private:
    std::array<std::vector<double>, 2> alphas_; ///< The sums over each column and each row.
};

/// Grows `part` of a picture of `shape` about its centre, until it has the aspect ratio of `size`.
[[nodiscard]] Bounds grown_to_fit(Bounds part, Vec2 shape, Vec2 size);

} // namespace whorl::render
