#include "cpu/advection/advect.h"
#include "cpu/advection/runge_kutta_stage.h"
#include "cpu/fields/combine.h"
#include "cpu/poisson/projection_rows.h"
#include "kernels/kernel_test.h"

namespace whorl::test {
namespace {

TEST_P(Kernel, CombiningRowsIsAWeightedSum) {
    const Plain u(state.velocity[0]);
    const Plain v(state.velocity[1]);
    const Plain expected =
        on_cells([&](int x, int y) { return 0.5 + 2 * u(x, y) - 3 * v(x, y - 1); });
    for (int y = 1; y < shape.rows; ++y) {
        float* const to = state.pressure.row(y);
        const float largest =
            cpu::combine_row(to,
                             std::array{cpu::Term{state.velocity[0].row(y), 2},
                                        cpu::Term{state.velocity[1].row(y - 1), -3}},
                             0.5F, shape.columns);
        double most = 0;
        for (int x = 0; x < shape.columns; ++x) {
            ASSERT_NEAR(to[x], expected(x, y), 1e-6);
            most = std::max(most, std::abs(expected(x, y)));
        }
        ASSERT_NEAR(largest, most, 1e-6);
    }
}

/// ν ∇²f + push − ½ (∇·(u f) + u·∇f), which is half of each neighbour times the flux toward it.
double rate_of(const std::array<Plain, 2>& velocity, int axis, double viscosity, double push, int x,
               int y) {
    const Plain& f = velocity[axis];
    double rate = viscosity * (f.neighbours(x, y) - 4 * f(x, y)) / (f.h * f.h) + push;
    for (const glm::ivec2 side : {glm::ivec2(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
        const Vec2 at = f.position(x, y) + Vec2(side) * f.h / 2.0;
        rate -= (side.x * velocity[0].at(at) + side.y * velocity[1].at(at)) *
                f(x + side.x, y + side.y) / (2 * f.h);
    }
    return rate;
}

TEST_P(Kernel, FluxStagesAreRungeKuttaOnTheSkewSymmetricForm) {
    Scene scene = scene_for(shape);
    if (!shape.wraps_x)
        scene.edges.left = {EdgeKind::inflow, 0.7, Profile::parabolic},
        scene.edges.right = {EdgeKind::outflow};
    if (!shape.wraps_y)
        scene.edges.top = {EdgeKind::no_slip, -0.4}, scene.edges.bottom = {EdgeKind::outflow};
    Velocity fields = Discretization(scene).make_velocity();
    Velocity one = fields;
    Velocity other = fields;
    for (const int axis : {0, 1})
        fields[axis].assign(state.velocity[axis].view()), fields[axis].fill_ghosts();
    const std::array push{Plain(state.velocity[0]), Plain(state.velocity[1])};
    const std::array first{Plain(fields[0]), Plain(fields[1])};
    const double dt = 0.4 * h;
    std::array expected = first;
    for (const double share : {1 / 3.0, 0.5, 1.0}) {
        const auto stage = [&](int axis) {
            return first[axis].map([&](int x, int y) {
                return first[axis](x, y) +
                       share * dt *
                           rate_of(expected, axis, 0.1 * h * h / dt, push[axis](x, y), x, y);
            });
        };
        expected = {stage(0), stage(1)};
    }
    const auto last = cpu::integrate(fields, one, other, RungeKuttaCoefficients::runge_kutta(),
                                     {0.1, &state.velocity, dt}, workers);
    double fastest = 0;
    for (int y = 0; y < shape.rows; ++y) {
        for (int x = 0; x < shape.columns; ++x) {
            for (const int axis : {0, 1})
                ASSERT_NEAR(last[axis].row(y)[x], expected[axis](x, y), 2e-6)
                    << axis << ": " << x << ", " << y;
            fastest = std::max(fastest,
                               std::max(std::abs(push[0](x, y)), std::abs(push[0](x + 1, y))) +
                                   std::max(std::abs(push[1](x, y)), std::abs(push[1](x, y + 1))));
        }
    }
    EXPECT_NEAR(cpu::max_speed_sum(state.velocity, workers), fastest, 1e-6);
}

TEST_P(Kernel, ABacktraceNearBarriersIsTheOneThatTheyGive) {
    Barriers barriers(setup.flow, setup.pressure_boundary);
    barriers.clear();
    for (int x = shape.columns / 3; x <= shape.columns / 2; ++x)
        barriers.close(1, {x, 4, 0}), barriers.close(0, {x, 5, 0});
    barriers.measure_clearance();
    const double dt = 2.5 * h;
    cpu::advect_by<Advection::semi_lagrangian>(spare_ink, ink, {},
                                               {state.velocity, dt, 1, &barriers}, workers);
    const Plain green(ink[1]);
    const std::array velocity{Plain(state.velocity[0]), Plain(state.velocity[1])};
    EXPECT_TRUE(agree(spare_ink[1], green.map([&](int x, int y) {
        const Vec2 at = green.position(x, y);
        const Vec2 back = -dt / green.h * Vec2(velocity[0].at(at), velocity[1].at(at));
        return green.at(at + Vec2(barriers.follow(ink[1], {x, y, 0}, Vec3(back, 0))) * green.h);
    }),
                      1e-4));
}

TEST_P(Kernel, WeighingARowSumsTheSquaresOfItsRightSide) {
    cpu::assemble_rhs_rows(state.velocity, pressure_equation, false, Rows::only(2));
    const double posed = std::exchange(pressure_equation.rows[2].rhs, 0);
    cpu::rhs_norm_rows(pressure_equation, Rows::only(2));
    EXPECT_NEAR(pressure_equation.rows[2].rhs, posed, 1e-5 * posed);
}

TEST(RungeKuttaCoefficients, ChebyshevStagesAreSecondOrderAndStableAsFarAsTheyClaim) {
    for (const double stiffness : {0.5, 3.0, 40.0, 1390.0}) {
        const RungeKuttaCoefficients recipe = RungeKuttaCoefficients::chebyshev(stiffness);
        const auto growth = [&](double z) {
            std::array stages{1.0, 1.0};
            for (int j = 0; j < recipe.stages(); ++j) {
                const auto [latest, rate, from_start] = recipe.stage(j);
                stages = {stages[1],
                          std::lerp(from_start ? 1 : stages[0], stages[1], double{latest}) +
                              rate * z * stages[1]};
            }
            return std::lerp(1.0, stages[1], double{recipe.share()});
        };
        EXPECT_NEAR(growth(-0.05), std::exp(-0.05), 0.05 * 0.05 * 0.05 / 5) << stiffness;
        for (int k = 1; k <= 200; ++k)
            ASSERT_LT(std::abs(growth(-stiffness * k / 200)), 1) << stiffness;
    }
}

} // namespace
} // namespace whorl::test
