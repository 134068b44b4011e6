#include "cpu/footprint.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace whorl::cpu {
namespace {

/// The samples from `a` to `b`, in either order, and within `reach` of them.
Span samples_near(double a, double b, double reach, int count) {
    const auto index = [&](double x) { return static_cast<int>(std::clamp<double>(x, 0, count)); };
    return {index(std::ceil(std::min(a, b) - reach)),
            index(std::floor(std::max(a, b) + reach) + 1)};
}

} // namespace

Footprint::Footprint(const Field& field, Vec2 from, Vec2 to, double world_radius)
    : start(field.locate(from)), length(glm::distance(from, to) / field.grid().h),
      radius(std::max(world_radius / field.grid().h, 1.0)),
      thinning(world_radius / field.grid().h / radius), columns_(field.columns()),
      rows_(field.rows()) {
    if (length == 0) return;
    direction = glm::normalize(to - from);
    // What lies far outside is cut off, so that the rest is precise in float32.
    Vec2 part = clip({0, length}, 0, -reach() - 1, columns_ + reach());
    part = clip(part, 1, -reach() - 1, rows_ + reach());
    if (part[0] >= part[1]) rows_ = 0;
    start += direction * part[0];
    length = part[1] - part[0];
}

Span Footprint::rows() const {
    return samples_near(start.y, start.y + direction.y * length, reach(), rows_);
}

Span Footprint::columns(int y) const {
    const Vec2 part = clip({0, length}, 1, y - reach(), y + reach());
    if (part[0] > part[1]) return {};
    return samples_near(start.x + direction.x * part[0], start.x + direction.x * part[1], reach(),
                        columns_);
}

/// The weight is 1.5e-8 here, below the rounding of its peak.
double Footprint::reach() const {
    return 3 * radius;
}

Vec2 Footprint::clip(Vec2 part, int axis, double low, double high) const {
    if (direction[axis] == 0) return start[axis] >= low && start[axis] <= high ? part : Vec2{1, 0};
    const double a = (low - start[axis]) / direction[axis];
    const double b = (high - start[axis]) / direction[axis];
    return {std::max(part[0], std::min(a, b)), std::min(part[1], std::max(a, b))};
}

} // namespace whorl::cpu
