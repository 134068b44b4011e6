#pragma once

#include "grid/field.h"

namespace whorl {

/// Where a Gaussian brush, held still or drawn along a segment, touches a field. In samples.
class Footprint {
public:
    Footprint(const Field& field, Vec3 from, Vec3 to, double world_radius);

    [[nodiscard]] Span span_along(int axis) const;
    [[nodiscard]] Span rows() const;
    [[nodiscard]] Span layers() const;
    [[nodiscard]] Span columns(Row row) const;

    Vec3 start{0};
    Vec3 direction{1, 0, 0};
    double length = 0;
    double radius = 0;
    /// A brush under a cell wide could fall between the samples, so it is widened to one cell.
    /// This is the true radius over the widened one, by which it is thinned to keep its total.
    double thinning = 1;

private:
    [[nodiscard]] double reach() const;
    /// Narrows `part`, a range of distances along the segment, to where a coordinate is in range.
    [[nodiscard]] Vec2 clip(Vec2 part, int axis, double low, double high) const;

    glm::ivec3 counts_;
};

} // namespace whorl
