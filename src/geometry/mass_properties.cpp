#include "geometry/mass_properties.h"

#include "geometry/trapezoids.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace whorl {

MassProperties mass_properties_of(const SignedDistance& sdf) {
    if (const double r = sdf.radius(); sdf.is_round()) {
        const double area = std::numbers::pi * r * r;
        return {area, sdf.path().front(), area * r * r / 2};
    }
    double area = 0;
    Vec2 first_moment(0, 0);
    double second_moment = 0;
    for_trapezoids(sdf, 0, [&](const Chord& bottom, const Chord& top) {
        // The integrals along a chord are cubic in y, so Simpson's rule is exact.
        const Chord middle{(bottom.y + top.y) / 2, (bottom.left + top.left) / 2,
                           (bottom.right + top.right) / 2};
        for (const Chord& chord : std::array{bottom, middle, middle, middle, middle, top}) {
            const double width = chord.right - chord.left;
            const double part = width * (top.y - bottom.y) / 6;
            const Vec2 centre((chord.left + chord.right) / 2, chord.y);
            area += part;
            first_moment += part * centre;
            second_moment += part * (squared_length(centre) + width * width / 12);
        }
    });
    if (area <= 0) return {};
    Vec2 centroid = first_moment / area;
    // A symmetric shape has its centroid at its centre, without a rounding error.
    for (int axis = 0; axis < 2; ++axis)
        if (std::abs(centroid[axis]) < 1e-12 * std::sqrt(second_moment / area)) centroid[axis] = 0;
    return {area, centroid, std::max(second_moment - area * squared_length(centroid), 0.0)};
}

} // namespace whorl
