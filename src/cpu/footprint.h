#pragma once

#include "cpu/field.h"

namespace whorl::cpu {

struct Span {
    int begin = 0;
    int end = 0;
};

/// Where a Gaussian brush, held still or drawn along a segment, touches a field. In samples.
class Footprint {
public:
    Footprint(const Field& field, Vec2 from, Vec2 to, double world_radius);

    [[nodiscard]] Span rows() const;
    [[nodiscard]] Span columns(int y) const;

    Vec2 start{0, 0};
    Vec2 direction{1, 0};
    double length = 0;
    double radius = 0;
    /// A brush under a cell wide could fall between the samples, so it is widened to one cell.
    /// This is the true radius over the widened one, by which it is thinned to keep its total.
    double thinning = 1;

private:
    [[nodiscard]] double reach() const;
    /// Narrows `part`, a range of distances along the segment, to where a coordinate is in range.
    [[nodiscard]] Vec2 clip(Vec2 part, int axis, double low, double high) const;

    int columns_;
    int rows_;
};

} // namespace whorl::cpu
