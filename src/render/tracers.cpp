#include "render/tracers.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace whorl::render {
namespace {

constexpr float life_seconds = 1.5F;

/// The velocity at points that are given as shares of the box.
struct Current {
    FieldView u;
    FieldView v;
    glm::vec2 box;
    glm::bvec2 periodic;

    [[nodiscard]] glm::vec2 wrapped(glm::vec2 at) const {
        return {periodic.x ? glm::fract(at.x) : at.x, periodic.y ? glm::fract(at.y) : at.y};
    }

    [[nodiscard]] glm::vec2 velocity(glm::vec2 at) const {
        const glm::ivec2 size(u.columns, u.rows);
        const glm::vec2 place = glm::clamp(wrapped(at), 0.0F, 1.0F) * glm::vec2(size) + 0.5F;
        const glm::ivec2 next = place; // The cell after it, from 0 to `size`.
        const glm::vec2 part = place - glm::vec2(next);
        const glm::ivec2 low = glm::mix(glm::max(next - 1, 0), (next - 1 + size) % size, periodic);
        const glm::ivec2 high = glm::mix(glm::min(next, size - 1), next % size, periodic);
        const auto row = [&](int y) {
            return glm::mix(glm::vec2(u(low.x, y), v(low.x, y)),
                            glm::vec2(u(high.x, y), v(high.x, y)), part.x);
        };
        return glm::mix(row(low.y), row(high.y), part.y);
    }

    /// By the midpoint rule, since Euler's would empty each vortex.
    [[nodiscard]] glm::vec2 carried(glm::vec2 at, float seconds) const {
        return at + seconds * velocity(at + seconds / 2 * velocity(at) / box) / box;
    }
};

void trace(const Current& current, glm::vec2 at, float opacity, const Tracers::Style& style,
           std::span<glm::vec4> streak) {
    const auto full_speed = static_cast<float>(style.full_speed);
    const auto piece = static_cast<float>(style.full_length) / (Tracers::points_per_streak - 1);
    for (glm::vec4& point : streak) {
        const glm::vec2 velocity = current.velocity(at);
        const float speed = glm::length(velocity);
        const float share = std::min(speed / full_speed, 1.0F);
        point = {at, share, opacity};
        if (share < 1e-6F) continue;
        const float length = piece * std::sqrt(share);
        const glm::vec2 ahead = current.velocity(at - length / 2 * velocity / speed / current.box);
        at -= length * ahead / std::max(glm::length(ahead), speed / 2) / current.box;
    }
}

} // namespace

void Tracers::update(const Flow& flow, const Style& style) {
    const Current current{flow.field(Quantity::centred_u), flow.field(Quantity::centred_v),
                          flow.box, flow.periodic};
    const double now = flow.time + flow.lead;
    const auto elapsed = static_cast<float>(std::clamp(now - time_, 0.0, 0.1));
    time_ = now;
    while (specks_.size() < style.count) {
        specks_.push_back(spawn());
        specks_.back().age = chance();
    }
    specks_.resize(style.count);
    points_.resize(style.count * points_per_streak);

    std::span<glm::vec4> rest = points_;
    for (Speck& speck : specks_) {
        speck.at = current.wrapped(current.carried(speck.at, elapsed));
        speck.age += elapsed / life_seconds;
        if (speck.age >= 1 || speck.at != glm::clamp(speck.at, 0.0F, 1.0F)) {
            const float age = glm::fract(speck.age); // Births must not fall into step.
            speck = spawn();
            speck.age = age;
        }
        const float fade = std::min(5 * std::min(speck.age, 1 - speck.age), 1.0F);
        trace(current, speck.at, fade * speck.brightness, style, rest.first(points_per_streak));
        rest = rest.subspan(points_per_streak);
    }
}

Tracers::Speck Tracers::spawn() {
    return {{chance(), chance()}, 0, 0.3F + 0.7F * chance()};
}

float Tracers::chance() {
    return std::uniform_real_distribution<float>()(random_);
}

} // namespace whorl::render
