#include "cpu/advection/runge_kutta_stage.h"
#include "kernels/kernel_test.h"

namespace whorl::test {
namespace {

/// Returns ν ∇²f + acceleration − ½ (∇·(u f) + u·∇f) for the component f of the velocity. The
/// skew-symmetric term is half the sum of each neighbour times the face flux toward it.
double rate_of(const std::array<ReferenceField, 2>& velocity, int axis, double viscosity,
               double acceleration, int x, int y) {
    const ReferenceField& f = velocity[axis];
    double rate = viscosity * (f.neighbours(x, y) - 4 * f(x, y)) / (f.h * f.h) + acceleration;
    for (const glm::ivec2 side : {glm::ivec2(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
        const Vec2 at = f.position(x, y) + Vec2(side) * f.h / 2.0;
        rate -= (side.x * velocity[0].at(at) + side.y * velocity[1].at(at)) *
                f(x + side.x, y + side.y) / (2 * f.h);
    }
    return rate;
}

TEST_P(Kernel, TheRungeKuttaStagesIntegrateTheSkewSymmetricForm) {
    Scene scene = scene_for(shape);
    if (!shape.periodic_x)
        scene.edges.left = {EdgeKind::inflow, 0.7, Profile::parabolic},
        scene.edges.right = {EdgeKind::outflow};
    if (!shape.periodic_y)
        scene.edges.top = {EdgeKind::no_slip, -0.4}, scene.edges.bottom = {EdgeKind::outflow};
    Velocity fields = Discretization(scene).make_velocity();
    Velocity one = fields;
    Velocity other = fields;
    for (const int axis : {0, 1})
        fields[axis].assign(state.velocity[axis].view()), fields[axis].fill_ghosts();
    const std::array acceleration{ReferenceField(state.velocity[0]),
                                  ReferenceField(state.velocity[1])};
    const std::array first{ReferenceField(fields[0]), ReferenceField(fields[1])};
    const double dt = 0.4 * h;
    std::array expected = first;
    for (const double fraction : {1 / 3.0, 0.5, 1.0}) {
        const auto stage = [&](int axis) {
            return first[axis].map([&](int x, int y) {
                return first[axis](x, y) + fraction * dt *
                                               rate_of(expected, axis, 0.1 * h * h / dt,
                                                       acceleration[axis](x, y), x, y);
            });
        };
        expected = {stage(0), stage(1)};
    }
    const auto last = cpu::integrate(fields, one, other, RungeKuttaCoefficients::three_stage(),
                                     {0.1, &state.velocity, dt}, workers);
    double max_speed = 0;
    for (int y = 0; y < shape.rows; ++y) {
        for (int x = 0; x < shape.columns; ++x) {
            for (const int axis : {0, 1})
                ASSERT_NEAR(last[axis].row(y)[x], expected[axis](x, y), 2e-6)
                    << axis << ": " << x << ", " << y;
            max_speed = std::max(
                max_speed,
                std::max(std::abs(acceleration[0](x, y)), std::abs(acceleration[0](x + 1, y))) +
                    std::max(std::abs(acceleration[1](x, y)), std::abs(acceleration[1](x, y + 1))));
        }
    }
    EXPECT_NEAR(cpu::max_speed_sum(state.velocity, workers), max_speed, 1e-6);
}

TEST(RungeKuttaCoefficients, ChebyshevStagesAreSecondOrderAndStableUpToTheGivenStiffness) {
    for (const double stiffness : {0.5, 3.0, 40.0, 1390.0}) {
        const RungeKuttaCoefficients coefficients = RungeKuttaCoefficients::chebyshev(stiffness);
        const auto amplification = [&](double z) {
            std::array stages{1.0, 1.0};
            for (int j = 0; j < coefficients.stages(); ++j) {
                const auto [latest, rate, from_start] = coefficients.stage(j);
                stages = {stages[1],
                          std::lerp(from_start ? 1 : stages[0], stages[1], double{latest}) +
                              rate * z * stages[1]};
            }
            return std::lerp(1.0, stages[1], double{coefficients.result_weight()});
        };
        EXPECT_NEAR(amplification(-0.05), std::exp(-0.05), 0.05 * 0.05 * 0.05 / 5) << stiffness;
        for (int k = 1; k <= 200; ++k)
            ASSERT_LT(std::abs(amplification(-stiffness * k / 200)), 1) << stiffness;
    }
}

} // namespace
} // namespace whorl::test
