#include "cpu/advection/runge_kutta_stage.h"
#include "cpu/advection/upwind.h"
#include "cpu/backend/cpu_backend.h"
#include "cpu/fields/reductions.h"
#include "method/edits.h"
#include "support/flows.h"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <random>

namespace whorl::test {
namespace {

/// The fixture of the upwind fluxes. It fills the velocity and the acceleration of a scene with
/// noise, and runs for each SIMD target that the CPU supports.
class UpwindKernel : public testing::TestWithParam<std::tuple<std::int64_t, Settings>> {
protected:
    using Index = glm::ivec3;

    void SetUp() override {
        hwy::SetSupportedTargetsForTest(std::get<0>(GetParam()));
        reset_flow(cpu::CpuBackend(memory).simulation(scene));
        std::mt19937 random(7);
        for (Velocity* fields : {&velocity, &acceleration}) {
            for (Field& field : *fields) {
                for_samples([&](Index at) {
                    field[at] = std::uniform_real_distribution(-1.0F, 1.0F)(random);
                });
                field.fill_ghosts();
            }
        }
    }

    void TearDown() override { hwy::SetSupportedTargetsForTest(0); }

    template <class Work>
    void for_samples(const Work& work) const {
        for_cells(Index(0), grid.counts() - 1, work);
    }

    [[nodiscard]] Index wrapped(Index at) const {
        const Index inside = velocity[0].boundary().wrap_or_clamp(at, grid);
        return glm::mix(at, inside, velocity[0].boundary().periodic_axes());
    }

    [[nodiscard]] double value(int k, Index at) const { return velocity[k][wrapped(at)]; }

    /// Whether the second difference of the component `k` at `at` may be taken along `axis`.
    [[nodiscard]] bool is_regular(int k, Index at, int axis) const {
        at = wrapped(at);
        const AxisBoundary& along = velocity[k].boundary()[axis];
        if (at[axis] < (along.on_faces && !along.periodic ? 1 : 0) ||
            at[axis] >= grid.counts()[axis])
            return false;
        if (!memory.derived.solids) return true;
        const CutSamples& cuts = memory.derived.solids->velocity.at(k);
        const auto is_here = [&](const auto& sample) { return sample.x == at.x; };
        return std::ranges::none_of(cuts.samples.row(row_of(at)), is_here) &&
               std::ranges::none_of(cuts.solid_samples.row(row_of(at)), is_here);
    }

    [[nodiscard]] double second_difference(int k, Index at, int axis) const {
        const Index step = step_along(axis);
        if (!is_regular(k, at, axis)) return 0;
        return value(k, at + step) - 2 * value(k, at) + value(k, at - step);
    }

    /// The advecting velocity on the low face, along `axis`, of the control volume around `at`.
    [[nodiscard]] double face_speed(int k, Index at, int axis) const {
        const Index apart = step_along(is_staggered(velocity) ? k : axis);
        return (value(axis, at) + value(axis, at - apart)) / 2;
    }

    /// The fifth-order upwind flux minus the central flux. Where the whole stencil is regular, it
    /// is written in the form of Wicker and Skamarock.
    [[nodiscard]] double flux_correction(int k, Index at, int axis) const {
        const Index step = step_along(axis);
        const double speed = face_speed(k, at, axis);
        const auto regular = [&](int offset) { return is_regular(k, at + offset * step, axis); };
        const auto q = [&](int offset) { return value(k, at + offset * step); };
        if (regular(-2) && regular(-1) && regular(0) && regular(1))
            return speed / 60 * (37 * (q(0) + q(-1)) - 8 * (q(1) + q(-2)) + (q(2) + q(-3))) -
                   std::abs(speed) / 60 *
                       (10 * (q(0) - q(-1)) - 5 * (q(1) - q(-2)) + (q(2) - q(-3))) -
                   speed * (q(0) + q(-1)) / 2;
        if (!regular(-1) && !regular(0)) return 0;
        const Index upwind = speed > 0 ? at - step : at;
        const Index onward = speed > 0 ? step : -step;
        return speed / 60 *
               (2 * second_difference(k, upwind - onward, axis) -
                9 * second_difference(k, upwind, axis) -
                3 * second_difference(k, upwind + onward, axis));
    }

    /// The change of h² ∇² at `at` if the ghost value comes from the parabola through the Dirichlet
    /// value, and not from the odd reflection.
    [[nodiscard]] double edge_correction(int k, Index at, int axis) const {
        const AxisBoundary& along = velocity[k].boundary()[axis];
        const int count = grid.counts()[axis];
        const int end = at[axis] == 0 ? 0 : 1;
        if (along.on_faces || count < 3 || at[axis] != end * (count - 1) ||
            !along.ends.at(end).dirichlet || !is_regular(k, at, axis))
            return 0;
        const Index outward = toward_side(2 * axis + end);
        const double ghost = value(k, at + outward);
        const double edge = (ghost + value(k, at)) / 2;
        return 8 * edge / 3 - 2 * value(k, at) + value(k, at - outward) / 3 - ghost;
    }

    const Scene scene = scene_of("empty", Settings{"preset=accurate"} + std::get<1>(GetParam()));
    cpu::Memory memory{Discretization(scene), 2};
    const Grid grid = memory.setup.flow;
    Velocity& velocity = memory.state.velocity;
    cpu::Workers& workers = memory.workers;
    Velocity& spare_velocity = memory.velocity.spare;
    Velocity& acceleration = *memory.velocity.acceleration;
};

TEST_P(UpwindKernel, TheCorrectionMakesCentralFluxesFifthOrder) {
    const double viscosity = 0.3 * grid.h;
    cpu::add_upwind_correction(spare_velocity, acceleration, velocity, viscosity,
                               *memory.velocity.upwind, workers);
    for (int k = 0; k < grid.axes(); ++k) {
        for_samples([&](Index at) {
            const AxisBoundary& own = velocity[k].boundary()[k];
            if (own.on_faces && !own.periodic && at[k] == 0) return; // The edge sets this sample.
            double sum = 0;
            for (int axis = 0; axis < grid.axes(); ++axis) {
                const Index next = at + step_along(axis);
                sum += flux_correction(k, at, axis) - flux_correction(k, next, axis) +
                       viscosity / grid.h * edge_correction(k, at, axis);
            }
            const double error = (spare_velocity[k][at] - acceleration[k][at]) * grid.h - sum;
            ASSERT_LT(std::abs(error), 3e-6) << k;
        });
    }
}

TEST_P(UpwindKernel, TheFormsOfAdvectionDifferByTheVelocityTimesItsDivergence) {
    using enum AdvectionForm;
    const auto stage_in = [&](AdvectionForm form) {
        const auto last =
            cpu::integrate(velocity, spare_velocity, memory.velocity.second_spare, {},
                           {.acceleration = &acceleration, .dt = grid.h, .form = form}, workers);
        return Velocity(last.begin(), last.end());
    };
    const Velocity skew = stage_in(skew_symmetric);
    for (const auto& [form, excess] : {std::pair{advective, 0.5}, {over_advective, 1.0}}) {
        const Velocity other = stage_in(form);
        for (int k = 0; k < grid.axes(); ++k) {
            for_samples([&, a = excess](Index at) {
                if (at[k] == 0) return; // An edge may set this sample.
                double outflow = 0;
                for (int axis = 0; axis < grid.axes(); ++axis)
                    outflow += face_speed(k, at + step_along(axis), axis) - face_speed(k, at, axis);
                ASSERT_NEAR(other[k][at] - skew[k][at], a * value(k, at) * outflow, 3e-6);
            });
        }
    }
}

TEST_P(UpwindKernel, PowerIsTheWorkOfTheForceLessTheViscousDissipation) {
    double sum = 0;
    for (int k = 0; k < grid.axes(); ++k) {
        for_samples([&](Index at) {
            sum += double{velocity[k][at]} * acceleration[k][at];
            for (int axis = 0; axis < grid.axes(); ++axis)
                sum -= 0.1 * std::pow(velocity[k][at + step_along(axis)] - velocity[k][at], 2);
        });
    }
    EXPECT_NEAR(cpu::measure_power(velocity, acceleration, 0.1 * grid.h * grid.h, workers) /
                    grid.integral(sum),
                1, 1e-5);
}

TEST_P(UpwindKernel, TheRangeOfAFieldExcludesItsGhostCells) {
    Field& field = velocity[0];
    std::vector<float> values;
    for_samples([&](Index at) { values.push_back(field[at] += 5); });
    const auto [min, max] = cpu::range_of(field, workers);
    EXPECT_EQ(min, std::ranges::min(values));
    EXPECT_EQ(max, std::ranges::max(values));
}

std::vector<Settings> upwind_scenes() {
    const std::string bodies = "obstacle=[{at=[0.05,0.5], radius=0.2}, {shape='wall', "
                               "points=[[1,0],[1.6,0.8]], thickness=0}]";
    const Settings in_2d{"domain.size=[2.2,1]", "grid.resolution=17"};
    const Settings in_3d{"domain.size=[1.9,1,0.7]", "grid.resolution=10"};
    return {in_2d + no_slip() + Settings{"edges.top.speed=1"},
            in_2d + periodic_x() + periodic_y() + Settings{bodies},
            in_2d + tunnel_x() + Settings{bodies, "grid.layout=collocated"},
            Settings{"domain.size=[1.5,1]", "grid.resolution=128"} + periodic_y() + tunnel_x(),
            in_3d + no_slip() + periodic_z() + Settings{"obstacle=[{shape='sphere', radius=0.3}]"},
            in_3d + periodic_x() + Settings{"edges.back.kind=no-slip", "edges.front.kind=outflow"},
            Settings{"domain.size=[1,1,1.9]", "grid.resolution=8", "edges.front.kind=no-slip"},
            Settings{"domain.size=[0.25,1,0.125]", "grid.resolution=8"} + periodic_x() +
                periodic_z()};
}

INSTANTIATE_TEST_SUITE_P(, UpwindKernel,
                         testing::Combine(testing::ValuesIn(hwy::SupportedAndGeneratedTargets()),
                                          testing::ValuesIn(upwind_scenes())));

} // namespace
} // namespace whorl::test
