#include "render/overlays/velocity_sampler.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace whorl::render {

glm::vec2 wrap_or_clamp(glm::vec2 position, glm::bvec2 periodic) {
    for (const int axis : {0, 1}) {
        if (periodic[axis]) position[axis] -= std::floor(position[axis]);
        position[axis] = std::min(0.9999999F, std::max(0.0F, position[axis]));
    }
    return position;
}

void VelocitySampler::load(const Flow& flow) {
    const FieldView u = flow.field(Quantity::centred_u);
    const FieldView v = flow.field(Quantity::centred_v);
    scale_ = cells_ = {u.columns, u.rows};
    periodic_ = flow.periodic;
    values_.resize(static_cast<std::size_t>(cells_.x + 2) * (cells_.y + 2));
    const auto source = [&](int cell, int axis) {
        const int count = cells_[axis];
        return periodic_[axis] ? (cell + count) % count : std::clamp(cell, 0, count - 1);
    };
    const glm::vec2 per_box = 1.0 / flow.box;
    glm::vec2* line = values_.data() + 1;
    for (int y = -1; y <= cells_.y; ++y, line += cells_.x + 2) {
        const auto us = u.row(source(y, 1));
        const auto vs = v.row(source(y, 1));
        for (int x = 0; x < u.columns; ++x) line[x] = glm::vec2(us[x], vs[x]) * per_box;
        for (const int x : {-1, cells_.x}) line[x] = line[source(x, 0)];
    }
}

void VelocitySampler::blend(const VelocitySampler& from, const VelocitySampler& to, float t) {
    scale_ = cells_ = to.cells_;
    periodic_ = to.periodic_;
    values_.resize(to.values_.size());
    std::transform(from.values_.begin(), from.values_.end(), to.values_.begin(), values_.begin(),
                   [t](glm::vec2 a, glm::vec2 b) { return a + t * (b - a); });
}

Points4 VelocitySampler::at_each(Points4 positions) const {
    const std::array each{at(positions[0]), at(positions[1]), at(positions[2]), at(positions[3])};
    return Points4::load(each.data());
}

void ObstacleMask::update(const Flow& flow) {
    has_bodies_ = !flow.obstacles.empty();
    if (!has_bodies_) return;
    constexpr double texels = 512 * 512;
    const double side = std::sqrt(flow.box.x * flow.box.y / texels);
    size_ = glm::ceil(flow.box / side);
    periodic_ = flow.periodic;
    map_.update(flow, {.region = {{0, 0}, flow.box}, .size = size_, .band = band});
    occupied_ = map_.occupied();
}

// Sphere tracing: each stride is the distance to the nearest body, or at least about a texel.
bool ObstacleMask::is_free(glm::vec2 from, glm::vec2 step) const {
    if (!has_bodies_) return true;
    const float length = glm::length(step * size_);
    if (!(length < size_.x + size_.y)) return false;
    for (float travelled = 0;;) {
        const glm::vec2 position =
            wrap_or_clamp(travelled > 0 ? from + step * (travelled / length) : from, periodic_);
        const float distance = map_.distance(position * size_);
        if (distance <= touching) return false;
        if (travelled >= length) return true;
        travelled = std::min(travelled + std::max(distance - touching, 0.9F), length);
    }
}

} // namespace whorl::render
