#include "method/sources/initial_conditions.h"

#include "geometry/image.h"
#include "method/forces/eddies.h"
#include "scene/dimensions.h"
#include "scene/formulas/formulas.h"
#include "whorl/error.h"

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <memory>
#include <numbers>
#include <string>

namespace whorl {
namespace {

/// The Lamb-Oseen vortex, u ∝ (1 − exp(−x r²)) / r, is fastest at r = 1 if exp(x) = 1 + 2x.
constexpr double lamb_oseen = 1.256431208626;

/// One term of the initial condition, as a function of position.
class StartShape {
public:
    StartShape(const Start& start, const Velocity& velocity, std::uint32_t seed)
        : start_(start), grid_(velocity[0].grid()),
          periodic_(velocity[0].boundary().periodic_axes()), at_(position_3d(start.at, start.z.at)),
          size_(size_3d(start.size, start.z.size)) {
        if (const Artwork* artwork = artwork_of(start)) image_ = artwork->image.get();
        if (start.shape != Pattern::noise) return;
        eddies_ = std::make_unique<Eddies>(velocity, (start.size.x + start.size.y) / 2, seed);
        double squares = 0;
        for_cells(glm::ivec3(0), grid_.counts() - 1, [&](glm::ivec3 cell) {
            squares += std::pow(noise(0, cell), 2) + std::pow(noise(1, cell), 2) +
                       std::pow(noise(2, cell), 2);
        });
        noise_scale_ = squares > 0 ? std::sqrt(static_cast<double>(grid_.cells()) / squares) : 0;
    }

    /// Calls `work(cell, offset from its centre)` for the samples of `field` that it may touch.
    template <class Work>
    void for_samples(const Field& field, const Work& work) const {
        const Vec3 size = grid_.extent();
        const bool round = start_.shape == Pattern::circle || start_.shape == Pattern::sphere;
        const bool bounded = round || start_.shape == Pattern::box || image_;
        const Vec3 reach =
            (round ? Vec3(start_.radius) : size_ / 2.0) + 5 * start_.soft + 3 * grid_.h;
        const auto offset = [&](int index, int axis) {
            const double unwrapped = (index + field.offset()[axis]) * field.grid().h - at_[axis];
            return periodic_[axis] && start_.shape != Pattern::lattice
                       ? std::remainder(unwrapped, size[axis])
                       : unwrapped;
        };
        for (const Row row : rows_of(field.grid())) {
            const Vec2 offset_yz(offset(row.y, 1), grid_.is_3d() ? offset(row.z, 2) : 0);
            if (bounded && (std::abs(offset_yz[0]) > reach.y || std::abs(offset_yz[1]) > reach.z))
                continue;
            for (int x = 0; x < field.columns(); ++x)
                if (!bounded || std::abs(offset(x, 0)) <= reach.x)
                    work(row.cell(x), Vec3(offset(x, 0), offset_yz));
        }
    }

    /// The factor on the start's scalars and velocity. For a lattice and noise it has both signs.
    [[nodiscard]] double weight(const Field& field, glm::ivec3 cell, Vec3 offset) const {
        const int scale = field.rows() / grid_.rows;
        const Vec2 phase = std::numbers::pi * Vec2(offset) / start_.size;
        switch (start_.shape) {
        case Pattern::circle:
        case Pattern::sphere: return coverage(start_.radius - glm::length(offset), field);
        case Pattern::box:
            return coverage(distance_inside_box(offset, 0), field) *
                   coverage(distance_inside_box(offset, 1), field) *
                   (grid_.is_3d() ? coverage(distance_inside_box(offset, 2), field) : 1);
        case Pattern::vortex:
            return std::exp(-lamb_oseen * glm::dot(Vec2(offset), Vec2(offset)) /
                            (start_.radius * start_.radius));
        case Pattern::lattice: return std::sin(phase.x) * std::sin(phase.y);
        case Pattern::noise: return noise(Eddies::stream_function, cell / scale);
        case Pattern::picture:
        case Pattern::text: return mean_color(field, offset).a;
        default: return 1;
        }
    }

    /// 1 if the shape comes within a cell of a sample, and otherwise 0. The liquid at its outline
    /// reads the samples outside it, and must get the whole velocity too.
    [[nodiscard]] double reaches(const Field& field, glm::ivec3 cell, Vec3 offset) const {
        double most = 0;
        for_cells({-1, -1, 0}, {1, 1, 0}, [&](glm::ivec3 step) {
            most = std::max(most, weight(field, cell, offset + grid_.h * Vec3(step)));
        });
        return most > 0.01 ? 1 : 0;
    }

    /// The same for each channel of a scalar. For an extensive one it is never negative.
    [[nodiscard]] Vec3 channel_weights(const Field& field, glm::ivec3 cell, Vec3 offset,
                                       const CarriedScalar& scalar, glm::vec3 tint) const {
        if (image_ && scalar.of_ink) {
            const glm::vec4 color = mean_color(field, offset);
            return scalar.of_ink(glm::vec3(color) * tint, color.a);
        }
        const double own = weight(field, cell, offset);
        return Vec3(scalar.is_intensive() ? own : std::max(own, 0.0));
    }

    /// One component of the velocity of a vortex, a Taylor-Green lattice or noise, at `swirl` = 1.
    [[nodiscard]] double swirl(int axis, glm::ivec3 cell, Vec3 offset) const {
        if (start_.shape == Pattern::noise) return noise_scale_ * noise(axis, cell);
        if (axis == 2) return 0;
        if (start_.shape == Pattern::lattice) {
            const Vec2 phase = std::numbers::pi * Vec2(offset) / start_.size;
            return (axis == 0 ? 1 : -1) * start_.size[axis] /
                   std::max(start_.size.x, start_.size.y) * std::sin(phase[axis]) *
                   std::cos(phase[1 - axis]);
        }
        const Vec2 r = Vec2(offset) / start_.radius;
        const double squared = std::max(glm::dot(r, r), 1e-30);
        return (axis == 0 ? -r.y : r.x) * (1 + 0.5 / lamb_oseen) *
               -std::expm1(-lamb_oseen * squared) / squared;
    }

private:
    /// The picture's mean over a sample's cell, which may straddle a periodic boundary.
    [[nodiscard]] glm::dvec4 mean_color(const Field& field, Vec2 offset) const {
        const double h = field.grid().h;
        const double pixel = pixel_side(*image_, start_.size);
        const Vec2 reach = glm::mix(start_.size, grid_.size(), glm::bvec2(periodic_)) / 2.0;
        glm::dvec4 sum(0);
        for (int j = 0; j <= int{periodic_.y}; ++j) {
            for (int i = 0; i <= int{periodic_.x}; ++i) {
                const Vec2 middle =
                    offset - Vec2(i, j) * glm::mix(-grid_.size(), grid_.size(),
                                                   glm::greaterThan(offset, Vec2(0)));
                sum += integrate_linear_rgba(*image_, glm::max(middle - h / 2, -reach) / pixel,
                                             glm::min(middle + h / 2, reach) / pixel);
            }
        }
        return sum * (pixel * pixel / (h * h));
    }

    /// The fraction of a sample that a shape covers, from the signed distance (positive inside).
    /// The ramp is at least a cell wide, so that the outline does not snap to the grid.
    [[nodiscard]] double coverage(double distance, const Field& field) const {
        if (start_.soft > field.grid().h) return (1 + std::tanh(2 * distance / start_.soft)) / 2;
        return std::clamp(0.5 + distance / field.grid().h, 0.0, 1.0);
    }

    /// A side that reaches a wall, or meets the opposite one periodically, counts as far away.
    [[nodiscard]] double distance_inside_box(Vec3 offset, int axis) const {
        constexpr double unbounded = 1e30;
        const double half = size_[axis] / 2;
        const double side = grid_.extent()[axis];
        const double slack = grid_.h / 2;
        if (periodic_[axis])
            return 2 * half > side - slack ? unbounded : half - std::abs(offset[axis]);
        return std::min(at_[axis] - half < slack ? unbounded : half + offset[axis],
                        at_[axis] + half > side - slack ? unbounded : half - offset[axis]);
    }

    [[nodiscard]] double noise(int component, glm::ivec3 cell) const {
        double sum = 0;
        for (int k = 0; k < Eddies::count; ++k)
            sum += eddies_->x_factors(k, component)[cell.x] *
                   eddies_->row_factor(k, component, row_of(cell)) * (k % 2 == 0 ? 1.0 : -0.9);
        return sum / std::sqrt(Eddies::count);
    }

    const Start& start_;
    Grid grid_;
    glm::bvec3 periodic_;
    Vec3 at_;
    Vec3 size_;
    const Image* image_ = nullptr;
    std::unique_ptr<Eddies> eddies_;
    double noise_scale_ = 0;
};

/// One number of a start, which may be a formula, at the samples of a field.
class StartValue {
public:
    StartValue(const Formula* formula, double plain, std::size_t index, const Field& field,
               double time)
        : formula_(formula), plain_(plain), index_(index), field_(field), time_(time),
          limits_(formula ? parameter_of<Start>(*formula).limits : Range{}) {}

    [[nodiscard]] bool is_zero() const { return !formula_ && plain_ == 0; }
    [[nodiscard]] double largest() const { return std::max(largest_, std::abs(plain_)); }

    /// A formula is evaluated, and has to be within bounds, only where the shape `reaches`.
    double at(glm::ivec3 cell, bool reaches) {
        if (!formula_ || !reaches) return plain_;
        const Vec3 position = (Vec3(cell) + field_.offset()) * field_.grid().h;
        const double value = (*formula_->parsed)(time_, position);
        if (!is_within(value, limits_)) {
            const std::string key = fmt::format("start.{}.{}", index_, formula_->key);
            throw InputError(describe_bad_value(key, *formula_, limits_, time_, position), {key});
        }
        largest_ = std::max(largest_, std::abs(value));
        return value;
    }

private:
    const Formula* formula_;
    double plain_;
    std::size_t index_;
    const Field& field_;
    double time_;
    Range limits_;
    double largest_ = 0;
};

void add_start_velocity(State& state, const Start& start, std::size_t index,
                        const StartShape& shape) {
    const Vec3 velocity = vector_3d(start.velocity, start.z.velocity);
    for (int axis = 0; axis < std::ssize(state.velocity); ++axis) {
        Field& component = state.velocity[axis];
        StartValue value(find_formula(start.formulas, "velocity", axis), velocity[axis], index,
                         component, state.time);
        if (value.is_zero() && start.swirl == 0) continue;
        shape.for_samples(component, [&](glm::ivec3 cell, Vec3 offset) {
            const double weight = start.liquid ? shape.reaches(component, cell, offset)
                                               : shape.weight(component, cell, offset);
            double speed = value.at(cell, weight != 0) * weight;
            if (start.swirl != 0) speed += start.swirl * shape.swirl(axis, cell, offset);
            component[cell] += static_cast<float>(speed);
        });
    }
}

void add_to_scalar(State& state, Scalar& scalar, const Start& start, std::size_t index,
                   const StartShape& shape) {
    const CarriedScalar& spec = scalar.spec();
    const Formula* const formula = find_formula(start.formulas, spec.section);
    const Deposit deposit = spec.from_start(start);
    if (formula) {
        Start unit = start;
        number_in_slot(parameter_of<Start>(*formula).slot(unit), 0) = 1;
        if (spec.from_start(unit).amount == 0) return; // It has no colour.
    }
    const Field& first = scalar.channels[0];
    StartValue value(formula, deposit.amount, index, first, state.time);
    if (value.is_zero()) return;
    // The caller has added the plain amount of such a start as the scalar's background.
    const bool is_background = spec.is_intensive() && start.shape == Pattern::everywhere;
    if (formula || !is_background) {
        const glm::vec3 tint = tint_of(start, spec.of_ink);
        shape.for_samples(first, [&](glm::ivec3 cell, Vec3 offset) {
            const Vec3 weights = shape.channel_weights(first, cell, offset, spec, tint);
            const glm::vec3 amounts =
                (value.at(cell, weights != Vec3(0)) - (is_background ? deposit.amount : 0)) *
                weights;
            for (int k = 0; k < std::ssize(scalar.channels); ++k)
                scalar.channels[k][cell] += amounts[k] * deposit.weights[k];
        });
    }
    state.records_of(scalar).nonzero = true;
    state.records_of(scalar).magnitude_given += value.largest();
}

StartShape shape_of_start(const State& state, const Scene& scene, std::size_t index) {
    return {scene.starts[index], state.velocity,
            static_cast<std::uint32_t>(scene.seed + (index + 1) * 0x9e3779b9)};
}

} // namespace

void add_start_scalar(State& state, const Scene& scene, std::size_t index, Scalar& scalar) {
    add_to_scalar(state, scalar, scene.starts[index], index, shape_of_start(state, scene, index));
}

void find_start_coverage(const State& state, const Scene& scene, std::size_t index,
                         Field& coverage) {
    const StartShape shape = shape_of_start(state, scene, index);
    shape.for_samples(coverage, [&](glm::ivec3 cell, Vec3 offset) {
        coverage[cell] = static_cast<float>(shape.weight(coverage, cell, offset));
    });
    coverage.fill_ghosts();
}

void add_starts(State& state, const Scene& scene, std::size_t first) {
    if (scene.starts.empty()) return;
    for (std::size_t k = first; k < scene.starts.size(); ++k) {

        const Start& start = scene.starts[k];
        const StartShape shape = shape_of_start(state, scene, k);
        add_start_velocity(state, start, k, shape);
        for (Scalar& scalar : state.scalars)
            if (!state.liquid) add_to_scalar(state, scalar, start, k, shape);
    }
    for (Field& component : state.velocity) component.fill_ghosts();
    for (Scalar& scalar : state.scalars)
        for (Field& channel : scalar.channels) channel.fill_ghosts();
}

} // namespace whorl
