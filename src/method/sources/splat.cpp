#include "method/sources/splat.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace whorl {
namespace {

/// The samples from `a` to `b`, in either order, and within `reach` of them.
Span samples_near(double a, double b, double reach, int count) {
    const auto index = [&](double x) { return static_cast<int>(std::clamp<double>(x, 0, count)); };
    return {index(std::ceil(std::min(a, b) - reach)),
            index(std::floor(std::max(a, b) + reach) + 1)};
}

} // namespace

Footprint::Footprint(const Field& field, Vec3 from, Vec3 to, double world_radius)
    : start(field.locate(from)), length(glm::distance(from, to) / field.grid().h),
      radius(std::max(world_radius / field.grid().h, 1.0)),
      radius_ratio(world_radius / field.grid().h / radius), counts_(field.grid().counts()) {
    if (length == 0) return;
    direction = glm::normalize(to - from);
    // What lies far outside is cut off, so that the rest is precise in float32.
    Vec2 part(0, length);
    for (int axis = 0; axis < 3; ++axis)
        part = clip(part, axis, -reach() - 1, counts_[axis] + reach());
    if (part[0] >= part[1]) counts_.y = 0;
    start += direction * part[0];
    length = part[1] - part[0];
}

Span Footprint::span_along(int axis) const {
    return samples_near(start[axis], start[axis] + direction[axis] * length, reach(),
                        counts_[axis]);
}

Span Footprint::columns(Row row) const {
    Vec2 part = clip({0, length}, 1, row.y - reach(), row.y + reach());
    part = clip(part, 2, row.z - reach(), row.z + reach());
    if (part[0] > part[1]) return {};
    return samples_near(start.x + direction.x * part[0], start.x + direction.x * part[1], reach(),
                        counts_.x);
}

double Footprint::weight(Vec3 sample) const {
    const double unit = std::sqrt(2.0) / radius;
    const Vec3 offset = (sample - start) * unit;
    if (length == 0) return std::exp(-glm::dot(offset, offset));
    const double along = glm::dot(offset, direction);
    const Vec3 across = offset - along * direction;
    return std::exp(-glm::dot(across, across)) *
           (std::erf(along) - std::erf(along - length * unit)) / 2;
}

Vec2 Footprint::clip(Vec2 part, int axis, double low, double high) const {
    if (direction[axis] == 0) return start[axis] >= low && start[axis] <= high ? part : Vec2{1, 0};
    const double a = (low - start[axis]) / direction[axis];
    const double b = (high - start[axis]) / direction[axis];
    return {std::max(part[0], std::min(a, b)), std::min(part[1], std::max(a, b))};
}

} // namespace whorl
