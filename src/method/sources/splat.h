#pragma once

#include "grid/field.h"

#include <array>

namespace whorl {

/// The samples of a field that a Gaussian brush touches, at a spot or along a segment. Its
/// positions and lengths are in samples.
class Footprint {
public:
    Footprint(const Field& field, Vec3 from, Vec3 to, double world_radius);

    [[nodiscard]] Span span_along(int axis) const;
    [[nodiscard]] Span rows() const { return span_along(1); }
    [[nodiscard]] Span layers() const { return span_along(2); }
    [[nodiscard]] Span columns(Row row) const;
    /// The weight with which a `Splat` adds to a sample: g at a spot, and g × s along a segment.
    [[nodiscard]] double weight(Vec3 sample) const;

    Vec3 start{0};
    Vec3 direction{1, 0, 0};
    double length = 0;
    double radius = 0;
    /// A brush under a cell wide could fall between the samples, so it is widened to one cell. This
    /// is the true radius over the widened one, from which the caller restores its total.
    double radius_ratio = 1;

private:
    /// The weight is 1.5e-8 at this distance, which is below the rounding of its peak.
    [[nodiscard]] double reach() const { return 3 * radius; }
    /// Narrows `part`, a range of distances along the segment, to where a coordinate is in range.
    [[nodiscard]] Vec2 clip(Vec2 part, int axis, double low, double high) const;

    glm::ivec3 counts_;
};

/// One application of a Gaussian brush to up to three fields. Below, g is the Gaussian of the
/// distance from the spot or the segment, and s the fraction of the brush that passes over a cell.
struct Splat {
    enum class Kind {
        add_spot,     ///< q += g × value
        add_segment,  ///< q += g × s × value
        relax_spot,   ///< q moves the fraction 1 − exp(−strength × g) of the way to the value.
        pull_segment, ///< The same with the fraction 1 − (1 − strength × g)^s.
        relax_segment ///< The same with the fraction 1 − exp(−strength × g × s).
    };

    [[nodiscard]] bool adds() const { return kind == Kind::add_spot || kind == Kind::add_segment; }

    Kind kind;
    Footprint footprint;
    std::array<float, 3> values; ///< For each field. If it adds, those past the last are zero.
    float strength = 0;
};

} // namespace whorl
