#pragma once

#include "base/quantities.h"
#include "cpu/backend/cpu_backend.h"
#include "method/bodies/body_motion.h"
#include "method/edits.h"
#include "scene/dimensions.h"
#include "scene/edges.h"
#include "support/flows.h"

#include <gtest/gtest.h>

#include <numeric>
#include <random>

// A reference solver for implicit diffusion, and the scenes in which both engines are compared with
// it.
namespace whorl::test {

/// Solves backward Euler on the cut cells in double precision:
///
///     mass × (new − old) = number × (Σ link × (neighbour − new) + wall × (speed − new))
///
/// `number` is diffusivity × dt / h². Ghost values follow the field's boundary conditions.
class ReferenceDiffusion {
public:
    ReferenceDiffusion(const Field& shape, const CutSamples* cuts, const CutCellGeometry* geometry)
        : grid_(shape.grid()), boundary_(shape.boundary()), index_(grid_.counts()) {
        index_.fill(-1);
        for_cells(glm::ivec3(0), grid_.counts() - 1, [&](glm::ivec3 cell) {
            if (!is_unknown(cell, cuts, geometry)) return;
            index_[cell] = static_cast<int>(cells_.size());
            cells_.push_back(cell);
        });
        for (const glm::ivec3 cell : cells_) equations_.push_back(equation_at(cell, cuts));
    }

    using Values = std::vector<double>;

    [[nodiscard]] Values read(FieldView field) const {
        Values values;
        for (const glm::ivec3 cell : cells_) values.push_back(field.layer(cell.z)(cell.x, cell.y));
        return values;
    }

    /// Returns the new values. It solves twice, because the tolerance is relative to the first
    /// residual and the solution may be far smaller than `old`.
    [[nodiscard]] Values solve(const Values& old, double number) const {
        return conjugate_gradients(conjugate_gradients(old, old, number), old, number);
    }

    /// Returns the error of `actual` in the 2-norm, relative to the smaller of the exact change and
    /// the distance that remains to the steady state. That state is found by a second step at a
    /// very high rate. If it is not uniform, float32 resolves the distance only down to a fraction
    /// of the change. `rounding` is the relative precision of the field.
    [[nodiscard]] double error(const Values& old, const Values& actual, double number,
                               double rounding = 2e-7) const {
        const Values exact = solve(old, number);
        const double change = distance(exact, old);
        const double remaining =
            std::max(distance(exact, conjugate_gradients(exact, exact, std::max(number, 1e7))),
                     has_nonzero_dirichlet_value() ? 1e-3 * change : 0);
        const double excess = distance(actual, exact) - rounding * std::sqrt(dot(exact, exact));
        return excess <= 0 ? 0 : excess / std::min(change, remaining);
    }

private:
    struct Equation {
        std::array<int, 6> neighbours{};
        std::array<double, 6> links{};
        double mass = 1;
        double dirichlet_weight = 0; ///< The total weight of the Dirichlet edges and walls.
        double dirichlet_sum = 0;    ///< The weighted sum of their values.
    };

    /// Solves by conjugate gradients, from the guess `x`.
    [[nodiscard]] Values conjugate_gradients(Values x, const Values& old, double number) const {
        const std::size_t count = old.size();
        Values residual(count);
        Values product(count);
        for (std::size_t i = 0; i < count; ++i)
            residual[i] = equations_[i].mass / number * (old[i] - x[i]) +
                          equations_[i].dirichlet_sum - minus_laplacian(x, i);
        Values direction = residual;
        double squares = dot(residual, residual);
        for (const double tolerance = 1e-18 * squares; squares > tolerance;) {
            for (std::size_t i = 0; i < count; ++i)
                product[i] =
                    equations_[i].mass / number * direction[i] + minus_laplacian(direction, i);
            const double alpha = squares / dot(direction, product);
            for (std::size_t i = 0; i < count; ++i)
                x[i] += alpha * direction[i], residual[i] -= alpha * product[i];
            const double previous = std::exchange(squares, dot(residual, residual));
            for (std::size_t i = 0; i < count; ++i)
                direction[i] = residual[i] + squares / previous * direction[i];
        }
        return x;
    }

    [[nodiscard]] bool has_nonzero_dirichlet_value() const {
        return std::ranges::any_of(equations_,
                                   [](const Equation& one) { return one.dirichlet_sum != 0; });
    }

    [[nodiscard]] bool is_unknown(glm::ivec3 cell, const CutSamples* cuts,
                                  const CutCellGeometry* geometry) const {
        for (int axis = 0; axis < 3; ++axis)
            if (boundary_[axis].on_faces && !boundary_[axis].periodic && cell[axis] == 0)
                return false;
        if (geometry) return !geometry->is_solid(cell * geometry->grid().counts() / grid_.counts());
        return !cuts || std::ranges::count(cuts->solid_samples.row(row_of(cell)), cell.x,
                                           &SolidSample::x) == 0;
    }

    [[nodiscard]] Equation equation_at(glm::ivec3 cell, const CutSamples* cuts) const {
        CutSample sample;
        for (std::size_t k = 0; cuts && k < cuts->samples.row(row_of(cell)).size(); ++k)
            if (const CutSample& one = cuts->samples.row(row_of(cell))[k]; one.x == cell.x)
                sample = one;
        Equation equation{.dirichlet_weight = sample.surface_weight,
                          .dirichlet_sum = double{sample.surface_weight} * sample.speed};
        double stiffness = sample.surface_weight;
        for (int side = 0; side < 2 * grid_.axes(); ++side) {
            const double link = sample.face_weights.at(side);
            stiffness += 2 * link;
            const AxisBoundary& axis = boundary_[side / 2];
            const int cells = grid_.counts()[side / 2];
            const Ghost ghost = side % 2 == 0 ? axis.low(cells) : axis.high(cells);
            glm::ivec3 next = cell + toward_side(side);
            if (next[side / 2] == ghost.at && !axis.periodic) {
                equation.dirichlet_weight += link * (1 - ghost.sign);
                equation.dirichlet_sum += link * ghost.constant_at(cell, grid_);
            } else if (link > 0) {
                equation.neighbours.at(side) = index_[boundary_.wrap_or_clamp(next, grid_)];
                equation.links.at(side) = link;
            }
        }
        equation.mass = std::max<double>(sample.open_fraction, stiffness / (4 * grid_.axes()));
        return equation;
    }

    [[nodiscard]] double minus_laplacian(const Values& x, std::size_t i) const {
        const Equation& equation = equations_[i];
        double sum = equation.dirichlet_weight * x[i];
        for (int side = 0; side < 2 * grid_.axes(); ++side)
            sum += equation.links[side] * (x[i] - x[equation.neighbours[side]]);
        return sum;
    }

    static double dot(const Values& a, const Values& b) {
        return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
    }
    static double distance(const Values& a, const Values& b) {
        return std::sqrt(std::inner_product(a.begin(), a.end(), b.begin(), 0.0, std::plus(),
                                            [](double p, double q) { return (p - q) * (p - q); }));
    }

    Grid grid_;
    Boundary boundary_;
    Table<int> index_;
    std::vector<glm::ivec3> cells_;
    std::vector<Equation> equations_;
};

enum class TestPattern { smooth, noise, checkerboard, spot };
inline constexpr std::array test_patterns{TestPattern::smooth, TestPattern::noise,
                                          TestPattern::checkerboard, TestPattern::spot};

/// Returns the pattern's values for a field like `shape`: from 0 to 1, or from −1 if `has_sign`.
inline std::vector<float> pattern_for(FieldView shape, TestPattern pattern, bool has_sign) {
    std::mt19937 random(7);
    std::vector<float> values;
    const glm::ivec3 count(shape.columns, shape.rows, shape.layers);
    for_cells(glm::ivec3(0), count - 1, [&](glm::ivec3 cell) {
        const Vec3 at = (Vec3(cell) + 0.5) / Vec3(count);
        double value = cell == count / 4 ? 1 : 0;
        if (pattern == TestPattern::smooth)
            value = 0.5 + 0.5 * std::sin(2 * pi * (at.x + at.z)) * std::cos(pi * at.y);
        if (pattern == TestPattern::noise) value = static_cast<double>(random() % 1000) / 1000;
        if (pattern == TestPattern::checkerboard) value = (cell.x + cell.y + cell.z) % 2;
        values.push_back(
            static_cast<float>(has_sign && pattern != TestPattern::spot ? 2 * value - 1 : value));
    });
    return values;
}

/// Together these scenes have each kind of edge and solid, on even, odd and thin grids.
inline std::vector<Settings> every_2d_diffusion_case() {
    const Settings even{"grid.resolution=32"};
    const Settings odd{"grid.resolution=29", "domain.size=[1.27,1]"};
    const Settings staggered{"grid.layout=staggered"};
    const Settings heated{"edges.bottom.temperature=2", "edges.top.temperature=-1"};
    const Settings channel{
        "edges.left={kind='inflow', speed=1, profile='parabolic', temperature=1}",
        "edges.right.kind=outflow", "edges.top.kind=no-slip"};
    const std::string disc = "obstacle=[{at=[0.45,0.5], radius=0.17, spin=90}]";
    const std::string baffles =
        "obstacle=[{shape='wall', points=[[0.33,-1],[0.4,0.85]], thickness=0},"
        "{shape='wall', points=[[0.7,0.15],[0.66,2]], thickness=0}]";
    const std::string rooms = "obstacle=[{shape='wall', points=[[0.4,-1],[0.6,2]], thickness=0},"
                              "{shape='box', at=[0.8,0.5], size=[0.2,0.3], angle=20}]";
    return {even,
            even + staggered + periodic_x() + periodic_y(),
            odd + periodic_x() + heated,
            odd + staggered + no_slip() + Settings{"edges.top.speed=1", "edges.left.temperature=0"},
            Settings{"grid.resolution=8", "domain.size=[12,1]"} + staggered + channel,
            odd + staggered + Settings{"edges.left.kind=outflow", "edges.right.kind=outflow"},
            even + channel + Settings{disc},
            odd + staggered + periodic_x() + Settings{"obstacle=[{at=[0,0.5], radius=0.04}]"},
            even + staggered + heated + Settings{baffles},
            odd + staggered + Settings{rooms, "edges.left.temperature=1", "ink.scale=2"}};
}

/// Returns a scene in which each field has the diffusion number diffusivity × dt / h² = `number` on
/// its own grid.
inline Scene diffusing_at(double number, const Settings& settings) {
    Scene scene = scene_of("empty", Settings{"ink.scale=1"} + settings);
    const auto rate = [&](const Grid& grid) { return number * grid.h * grid.h / scene.time.step; };
    scene.fluid.viscosity = scene.heat.diffusion = rate(velocity_grid(scene));
    scene.ink.diffusion = rate(ink_grid(scene));
    return scene;
}

/// Returns the reference solver for one of the stored quantities.
inline ReferenceDiffusion reference_diffusion_of(Quantity quantity, const cpu::Memory& memory) {
    const std::optional<Solids>& solids = memory.derived.solids;
    if (const int axis = axis_in(parts::velocity, quantity); axis >= 0)
        return {memory.state.velocity[axis], solids ? &solids->velocity.at(axis) : nullptr,
                nullptr};
    const CutCellGeometry* const geometry = solids ? &solids->geometry : nullptr;
    const Scalar& scalar = memory.state.scalars.at(find_channel(quantity)->scalar);
    return {scalar.channels[0], solids ? &solids->scalar_cuts(scalar.grid) : nullptr, geometry};
}

/// Diffuses `quantity` once in a session of a scene from `diffusing_at`, and returns the error.
inline double diffusion_error(Session& session, const cpu::Memory& memory, Quantity quantity,
                              TestPattern pattern, double number, double rounding = 2e-7) {
    const bool is_velocity = axis_in(parts::velocity, quantity) >= 0;
    const Stage stage = is_velocity ? Stage::diffuse : Stage::carry;
    // The velocity of the last call is cleared, so that the flow is slow in the stages before.
    const auto stop = [&] {
        for (int axis = 0; axis < memory.setup.flow.axes(); ++axis) {
            const Quantity part = parts::velocity.at(axis);
            session.apply(
                LoadField{part, std::vector<float>(values_of(session.view(part)).size())});
        }
    };
    stop();
    while (session.next_stage() != stage) session.advance(1000);
    // Scalars are advected and diffused in the same stage, so the fluid is stopped first.
    if (!is_velocity) stop();
    session.apply(
        LoadField{quantity, pattern_for(session.view(quantity), pattern, !is_ink(quantity))});
    const ReferenceDiffusion reference = reference_diffusion_of(quantity, memory);
    // The reference's Dirichlet temperatures are relative to the origin of the stored field.
    const auto read = [&] {
        ReferenceDiffusion::Values values = reference.read(session.view(quantity));
        if (quantity == Quantity::temperature)
            for (auto& value : values) value -= memory.setup.scalars.at(1).offset.origin;
        return values;
    };
    const ReferenceDiffusion::Values old = read();
    session.advance(1000);
    return reference.error(old, read(), number, rounding);
}

/// Expects an error under 1% for each kind of field at each of the diffusion `numbers`. The
/// patterns are used in rotation, starting with the index `pattern_index`.
inline void expect_one_percent(const Settings& settings, const std::vector<double>& numbers,
                               std::size_t pattern_index,
                               const std::function<Session(const Scene&)>& begin,
                               double rounding = 2e-7) {
    for (const double number : numbers) {
        const Scene scene = diffusing_at(number, settings);
        cpu::Memory memory(Discretization(scene), 1);
        cpu::CpuBackend backend(memory);
        reset_flow(backend.simulation(scene));
        prescribe_body_velocities(backend.simulation(scene), {});
        Session session = begin(scene);
        const Quantity last = is_3d(scene) ? Quantity::w : Quantity::v;
        for (const Quantity quantity : {Quantity::u, last, Quantity::blue, Quantity::temperature}) {
            const TestPattern pattern = test_patterns.at(pattern_index++ % test_patterns.size());
            // An inflow would advect ink and heat even if the fluid were stopped.
            if (has_edge(scene, EdgeKind::inflow) && axis_in(parts::velocity, quantity) < 0)
                continue;
            EXPECT_LT(diffusion_error(session, memory, quantity, pattern, number, rounding), 0.01)
                << "quantity " << static_cast<int>(quantity) << ", pattern "
                << static_cast<int>(pattern) << ", at " << number << " in "
                << testing::PrintToString(settings);
        }
        ++pattern_index;
    }
}

} // namespace whorl::test
