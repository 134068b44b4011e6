#include "cpu/world/starts.h"

#include "core/color.h"
#include "core/image.h"
#include "cpu/world/eddies.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include <algorithm>
#include <cmath>
#include <memory>
#include <numbers>

namespace whorl::cpu {
namespace {

/// The Lamb-Oseen vortex is fastest where exp(−x) = 1 / (1 + 2x).
constexpr double oseen = 1.256431208626;

/// One start, as a function of the place.
class Painter {
public:
    Painter(const Start& start, const Velocity& velocity, std::uint32_t seed)
        : start_(start), grid_(velocity[0].grid()),
          wraps_(velocity[0].boundary().x.wraps, velocity[0].boundary().y.wraps) {
        if (const Artwork* artwork = artwork_of(start)) image_ = artwork->image.get();
        if (start.shape != Pattern::noise) return;
        eddies_ = std::make_unique<Eddies>(velocity, (start.size.x + start.size.y) / 2, seed);
        double squares = 0;
        for (int y = 0; y < grid_.rows; ++y)
            for (int x = 0; x < grid_.columns; ++x)
                squares += std::pow(noise(0, x, y), 2) + std::pow(noise(1, x, y), 2);
        noise_gain_ = squares > 0 ? std::sqrt(static_cast<double>(grid_.cells()) / squares) : 0;
    }

    /// Calls `work(x, y, offset from its centre)` for the samples of `field` that it may touch.
    template <class Work>
    void for_samples(const Field& field, const Work& work) const {
        const Vec2 size = grid_.size();
        const bool bounded =
            start_.shape == Pattern::circle || start_.shape == Pattern::box || image_;
        const Vec2 reach =
            (start_.shape == Pattern::circle ? Vec2(start_.radius) : start_.size / 2.0) +
            5 * start_.soft + grid_.h;
        const auto offset = [&](int index, int axis) {
            const double plain = (index + field.offset()[axis]) * field.grid().h - start_.at[axis];
            return wraps_[axis] && start_.shape != Pattern::lattice
                       ? std::remainder(plain, size[axis])
                       : plain;
        };
        for (int y = 0; y < field.rows(); ++y) {
            if (bounded && std::abs(offset(y, 1)) > reach.y) continue;
            for (int x = 0; x < field.columns(); ++x)
                if (!bounded || std::abs(offset(x, 0)) <= reach.x)
                    work(x, y, Vec2(offset(x, 0), offset(y, 1)));
        }
    }

    /// How much of the ink, heat and velocity a sample gets. A lattice and noise go both ways.
    [[nodiscard]] double weight(const Field& field, int x, int y, Vec2 offset) const {
        const int scale = field.rows() / grid_.rows;
        const Vec2 waves = std::numbers::pi * offset / start_.size;
        switch (start_.shape) {
        case Pattern::circle: return inside(start_.radius - glm::length(offset), field);
        case Pattern::box:
            return inside(depth_in_box(offset, 0), field) * inside(depth_in_box(offset, 1), field);
        case Pattern::vortex:
            return std::exp(-oseen * glm::dot(offset, offset) / (start_.radius * start_.radius));
        case Pattern::lattice: return std::sin(waves.x) * std::sin(waves.y);
        case Pattern::noise: return noise(2, x / scale, y / scale);
        case Pattern::picture:
        case Pattern::text: return light(field, offset).a;
        default: return 1;
        }
    }

    /// The same for each channel of the ink, which is never taken away.
    [[nodiscard]] glm::dvec3 ink(const Field& field, int x, int y, Vec2 offset) const {
        if (image_) return light(field, offset);
        return glm::dvec3(std::max(weight(field, x, y, offset), 0.0));
    }

    /// For a `swirl` of 1.
    [[nodiscard]] double swirl(int axis, int x, int y, Vec2 offset) const {
        if (start_.shape == Pattern::noise) return noise_gain_ * noise(axis, x, y);
        if (start_.shape == Pattern::lattice) {
            const Vec2 waves = std::numbers::pi * offset / start_.size;
            return (axis == 0 ? 1 : -1) * start_.size[axis] /
                   std::max(start_.size.x, start_.size.y) * std::sin(waves[axis]) *
                   std::cos(waves[1 - axis]);
        }
        const Vec2 arm = offset / start_.radius;
        const double squared = std::max(glm::dot(arm, arm), 1e-30);
        return (axis == 0 ? -arm.y : arm.x) * (1 + 0.5 / oseen) * -std::expm1(-oseen * squared) /
               squared;
    }

private:
    /// The picture's mean over a sample's cell. A cell may reach round a seam to its other side.
    [[nodiscard]] glm::dvec4 light(const Field& field, Vec2 offset) const {
        const double h = field.grid().h;
        const double pixel = pixel_side(*image_, start_.size);
        const Vec2 reach = glm::mix(start_.size, grid_.size(), wraps_) / 2.0;
        glm::dvec4 sum(0);
        for (int j = 0; j <= int{wraps_.y}; ++j) {
            for (int i = 0; i <= int{wraps_.x}; ++i) {
                const Vec2 middle =
                    offset - Vec2(i, j) * glm::mix(-grid_.size(), grid_.size(),
                                                   glm::greaterThan(offset, Vec2(0)));
                sum += light_within(*image_, glm::max(middle - h / 2, -reach) / pixel,
                                    glm::min(middle + h / 2, reach) / pixel);
            }
        }
        return sum * (pixel * pixel / (h * h));
    }

    /// An edge is never sharper than a sample, so that it lies in its true place.
    [[nodiscard]] double inside(double depth, const Field& field) const {
        if (start_.soft > field.grid().h) return (1 + std::tanh(2 * depth / start_.soft)) / 2;
        return std::clamp(0.5 + depth / field.grid().h, 0.0, 1.0);
    }

    /// A side that reaches a wall, or meets the opposite one around a seam, is no edge.
    [[nodiscard]] double depth_in_box(Vec2 offset, int axis) const {
        constexpr double far = 1e30;
        const double half = start_.size[axis] / 2;
        const double side = grid_.size()[axis];
        const double slack = grid_.h / 2;
        if (wraps_[axis]) return 2 * half > side - slack ? far : half - std::abs(offset[axis]);
        return std::min(start_.at[axis] - half < slack ? far : half + offset[axis],
                        start_.at[axis] + half > side - slack ? far : half - offset[axis]);
    }

    [[nodiscard]] double noise(int component, int x, int y) const {
        double sum = 0;
        for (int k = 0; k < Eddies::count; ++k)
            sum += eddies_->along(k, component)[x] * eddies_->height(k, component, y) *
                   (k % 2 == 0 ? 1.0 : -0.9);
        return sum / std::sqrt(Eddies::count);
    }

    const Start& start_;
    Grid grid_;
    glm::bvec2 wraps_;
    const Image* image_ = nullptr;
    std::unique_ptr<Eddies> eddies_;
    double noise_gain_ = 0;
};

void add_start(State& state, const Start& start, const Painter& painter) {
    for (const int axis : {0, 1}) {
        Field& component = state.velocity[axis];
        if (start.velocity[axis] == 0 && start.swirl == 0) continue;
        painter.for_samples(component, [&](int x, int y, Vec2 offset) {
            double speed = start.velocity[axis] * painter.weight(component, x, y, offset);
            if (start.swirl != 0) speed += start.swirl * painter.swirl(axis, x, y, offset);
            component.row(y)[x] += static_cast<float>(speed);
        });
    }
    if (start.heat != 0) {
        Field& heat = *state.temperature;
        painter.for_samples(heat, [&](int x, int y, Vec2 offset) {
            heat.row(y)[x] += static_cast<float>(start.heat * painter.weight(heat, x, y, offset));
        });
        state.heat_given += std::abs(start.heat);
    }
    if (!start.color && !artwork_of(start)) return;
    state.inked = true;
    const auto color = linear_rgb(start.color.value_or(Color{}));
    painter.for_samples(state.ink[0], [&](int x, int y, Vec2 offset) {
        const glm::vec3 amount = start.ink * painter.ink(state.ink[0], x, y, offset);
        for (int k = 0; k < 3; ++k) state.ink[k].row(y)[x] += amount[k] * color[k];
    });
}

} // namespace

void add_starts(State& state, const Scene& scene, std::size_t first) {
    if (scene.starts.empty()) return;
    for (std::size_t k = first; k < scene.starts.size(); ++k) {
        const auto seed = static_cast<std::uint32_t>(scene.seed + (k + 1) * 0x9e3779b9);
        add_start(state, scene.starts[k], Painter(scene.starts[k], state.velocity, seed));
    }
    for (Field& component : state.velocity) component.renew_ghosts();
    for (Field& channel : state.ink) channel.renew_ghosts();
    if (state.temperature) state.temperature->renew_ghosts();
}

} // namespace whorl::cpu
