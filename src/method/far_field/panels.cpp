#include "method/far_field/panels.h"

#include "base/compiler_hints.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace whorl {
namespace {

// About how many panels cover the box. The disturbance is smooth there, so more change little.
constexpr double panels_in_2d = 192;
constexpr double panels_in_3d = 400;

/// A copy of the box along one axis, at sign × x + offset. Beyond the last few copies, one that is
/// stretched to `tail` stands for all the rest.
struct AxisImage {
    double sign = 1;
    double offset = 0;
    double tail = 0;
    double weight = 1;
};

std::vector<AxisImage> images_along(double length, bool periodic, bool low_mirror,
                                    bool high_mirror) {
    if (!periodic && !(low_mirror && high_mirror)) {
        std::vector<AxisImage> images(1);
        if (low_mirror || high_mirror) images.push_back({-1, high_mirror ? 2 * length : 0});
        return images;
    }
    std::vector<AxisImage> images;
    for (const int copy : {-2, -1, 0, 1, 2}) {
        const bool is_mirrored = !periodic && copy % 2 != 0;
        images.push_back({is_mirrored ? -1.0 : 1.0, (is_mirrored ? copy + 1 : copy) * length});
    }
    for (const double sign : {1.0, periodic ? 1.0 : -1.0}) {
        images.push_back({sign, 3 * length, 1e6, 0.5});
        images.push_back({sign, -2 * length, -1e6, 0.5});
    }
    return images;
}

/// The integral of G(at − y) over a rectangle that is normal to `axis`, or in 2D over a segment.
Vec3 kernel_integral(Vec3 at, Vec3 low, Vec3 high, int axis, int axes) {
    const int first = (axis + 1) % axes;
    const int second = (axis + 2) % 3;
    const Vec3 sides = high - low;
    const Vec3 away = at - (low + high) / 2.0;
    if (const double squared = glm::dot(away, away);
        axes == 3 && squared > 16 * glm::dot(sides, sides))
        return away * (sides[first] * sides[second] /
                       (4 * std::numbers::pi * squared * std::sqrt(squared)));
    Vec3 sum(0);
    const double height = away[axis];
    for (const auto& [x, sign_x] :
         {std::pair(at[first] - low[first], 1.0), {at[first] - high[first], -1.0}}) {
        if (axes == 2) {
            sum[first] += sign_x * std::log(x * x + height * height);
            sum[axis] += 2 * sign_x * std::atan(x / height);
            continue;
        }
        for (const auto& [y, sign] :
             {std::pair(at[second] - low[second], sign_x), {at[second] - high[second], -sign_x}}) {
            sum[first] -= sign * std::asinh(y / std::sqrt(x * x + height * height));
            sum[second] -= sign * std::asinh(x / std::sqrt(y * y + height * height));
            sum[axis] +=
                sign * std::atan(x * y / (height * std::sqrt(x * x + y * y + height * height)));
        }
    }
    return sum / (4 * std::numbers::pi);
}

/// The matrix from a panel's disturbance to the velocity that one of its images induces at a point.
glm::dmat3 influence_of(const FarFieldPanels::Panel& panel, const std::array<AxisImage, 3>& image,
                        Vec3 at, const Grid& grid) {
    const int normal = panel.side / 2;
    if (image[normal].tail != 0) return glm::dmat3(0.0);
    Vec3 signs(1);
    Vec3 low(0);
    Vec3 high(0);
    double weight = 1;
    for (int axis = 0; axis < grid.axes(); ++axis) {
        const auto [sign, offset, tail, share] = image[axis];
        signs[axis] = sign;
        low[axis] = offset + (tail != 0 ? 0 : sign * panel.low[axis]);
        high[axis] = offset + (tail != 0 ? tail : sign * panel.high[axis]);
        if (tail != 0) weight *= share * (panel.high - panel.low)[axis] / grid.counts()[axis];
    }
    const Vec3 kernel =
        weight * kernel_integral(at, glm::min(low, high), glm::max(low, high), normal, grid.axes());
    const Vec3 outward = signs * Vec3(toward_side(panel.side));
    glm::dmat3 matrix(0);
    for (int axis = 0; axis < grid.axes(); ++axis) {
        const Vec3 unit = signs * Vec3(step_along(axis));
        matrix[axis] =
            glm::dot(unit, outward) * kernel + glm::cross(glm::cross(outward, unit), kernel);
    }
    return matrix;
}

glm::ivec3 panel_counts(const Grid& grid) {
    const Vec3 cells(grid.counts());
    const double side =
        grid.is_3d() ? std::sqrt(2 * (cells.x * cells.y + cells.y * cells.z + cells.z * cells.x) /
                                 panels_in_3d)
                     : 2 * (cells.x + cells.y) / panels_in_2d;
    return glm::max(glm::round(cells / std::max(side, grid.is_3d() ? 4.0 : 2.0)), 1.0);
}

/// The panels of a side along each axis.
glm::ivec3 counts_on(int side, glm::ivec3 counts) {
    counts[side / 2] = 1;
    return counts;
}

/// A point at which one component of the velocity is wanted.
struct Target {
    Vec3 at;
    int axis;
};

std::vector<float> influence_matrix(std::span<const FarFieldPanels::Panel> panels,
                                    std::span<const Target> targets,
                                    const std::array<std::vector<AxisImage>, 3>& images,
                                    const Grid& grid) {
    const auto axes = static_cast<std::size_t>(grid.axes());
    const glm::ivec3 last(images[0].size() - 1, images[1].size() - 1, images[2].size() - 1);
    std::vector<float> matrix(panels.size() * axes * targets.size());
    for (std::size_t source = 0; source < panels.size(); ++source) {
        for (std::size_t target = 0; target < targets.size(); ++target) {
            glm::dmat3 sum(0);
            for_cells(glm::ivec3(0), last, [&](glm::ivec3 k) {
                sum +=
                    influence_of(panels[source], {images[0][k.x], images[1][k.y], images[2][k.z]},
                                 targets[target].at, grid);
            });
            for (int from = 0; from < grid.axes(); ++from)
                matrix[(source * axes + from) * targets.size() + target] =
                    static_cast<float>(sum[from][targets[target].axis]);
        }
    }
    return matrix;
}

} // namespace

FarFieldPanels::FarFieldPanels(const Grid& grid, glm::bvec3 periodic,
                               const std::array<bool, max_sides>& targets,
                               const std::array<bool, max_sides>& mirrors)
    : grid_(grid), counts_(panel_counts(grid)) {
    std::vector<Target> points;
    for (int side = 0; side < 2 * grid.axes(); ++side) {
        if (periodic[side / 2]) continue;
        sides_[side] = {panels_.size(), points.size()};
        for_cells(glm::ivec3(0), counts_on(side, counts_) - 1, [&](glm::ivec3 index) {
            Panel panel{side, index * grid.counts() / counts_,
                        (index + 1) * grid.counts() / counts_};
            panel.low[side / 2] = panel.high[side / 2] = side % 2 * grid.counts()[side / 2];
            panels_.push_back(panel);
            // The sheets' velocity jumps across a panel, and that on the outside is wanted.
            if (targets[side])
                points.push_back(
                    {panel.centre() * Vec3(cell_diagonal(grid)) + 1e-4 * Vec3(toward_side(side)),
                     side / 2});
        });
    }
    std::array<std::vector<AxisImage>, 3> images;
    for (std::size_t axis = 0; axis < images.size(); ++axis)
        images[axis] =
            images_along(grid.counts()[static_cast<int>(axis)], periodic[static_cast<int>(axis)],
                         mirrors[2 * axis], mirrors[2 * axis + 1]);
    matrix_ =
        std::make_shared<const std::vector<float>>(influence_matrix(panels_, points, images, grid));
    disturbances.resize(panels_.size());
    induced_.resize(points.size());
}

void FarFieldPanels::induce() {
    std::ranges::fill(induced_, 0.0F);
    float* const to = induced_.data();
    const std::size_t count = induced_.size();
    const float* column = matrix_->data();
    for (const Vec3 disturbance : disturbances) {
        for (int axis = 0; axis < grid_.axes(); ++axis, column += count) {
            const auto factor = static_cast<float>(disturbance[axis]);
            WHORL_VECTORISE
            for (std::size_t i = 0; i < count; ++i) to[i] += factor * column[i];
        }
    }
}

float FarFieldPanels::induced_at(int side, Vec3 at) const {
    const glm::ivec3 counts = counts_on(side, counts_);
    const auto number = [&](glm::ivec3 index) {
        return (static_cast<std::size_t>(index.z) * counts.y + index.y) * counts.x + index.x;
    };
    const glm::ivec3 low = glm::max(
        glm::min(glm::ivec3(at * Vec3(counts) / Vec3(grid_.counts()) - 0.5), counts - 2), 0);
    const glm::ivec3 high = glm::min(low + 1, counts - 1);
    const Vec3 from = panels_[sides_[side].first_panel + number(low)].centre();
    const Vec3 to = panels_[sides_[side].first_panel + number(high)].centre();
    const Vec3 fraction = Vec3(high - low) * (at - from) / glm::max(to - from, 1.0);
    double sum = 0;
    for_cells(low, high, [&](glm::ivec3 index) {
        const Vec3 weights = glm::mix(1.0 - fraction, fraction, Vec3(index - low));
        sum +=
            weights.x * weights.y * weights.z * induced_[sides_[side].first_target + number(index)];
    });
    return static_cast<float>(sum);
}

} // namespace whorl
