#include "cpu/advect.h"
#include "cpu/confine.h"
#include "cpu/diffuse.h"
#include "cpu/measure.h"
#include "cpu/project.h"
#include "kernels/kernel_test.h"

#include <limits>

namespace whorl::test {

INSTANTIATE_TEST_SUITE_P(, Kernel,
                         testing::Combine(testing::ValuesIn(hwy::SupportedAndGeneratedTargets()),
                                          testing::Values(Shape{1, 8, 8, 1}, Shape{2, 9, 1, 1},
                                                          Shape{31, 11, 3, 1}, Shape{32, 32, 4, 1},
                                                          Shape{33, 19, 7, 2}, Shape{75, 8, 8, 1},
                                                          Shape{531, 97, 1, 3})),
                         [](const auto& test) {
                             const Shape shape = std::get<1>(test.param);
                             return std::string(hwy::TargetName(std::get<0>(test.param))) + '_' +
                                    std::to_string(shape.columns) + 'x' +
                                    std::to_string(shape.rows);
                         });

namespace {

TEST_P(Kernel, AdvectionSamplesTheDeparturePoint) {
    // Noise scatters the lanes. Where the flow is nearly even they stay in line.
    for (cpu::Field& component : state.velocity) {
        for (int y = 0; y < shape.rows; ++y) {
            for (int x = 0; x < shape.columns; ++x)
                if ((x / 40 + y / 3) % 2 == 0)
                    component.row(y)[x] = 0.4F + 0.1F * component.row(y)[x];
            component.reflect(y);
        }
    }
    const Plain u(state.velocity[0]);
    const Plain v(state.velocity[1]);
    const double dt = 3.5 * h;
    const auto check = [&](std::span<cpu::Field> to, std::span<const cpu::Field> from) {
        cpu::advect(to, from, state.velocity, dt, 0.75F, scratch);
        for (std::size_t k = 0; k < to.size(); ++k) {
            const Plain old(from[k]);
            const Plain expected = old.map([&](int x, int y) {
                const Vec2 here = old.centre(x, y);
                return 0.75 * old.at(here - dt * Vec2(u.at(here), v.at(here)));
            });
            EXPECT_TRUE(agree(to[k], expected, 1e-5));
        }
    };
    check(scratch.velocity, state.velocity);
    check(scratch.ink, state.ink);
}

TEST_P(Kernel, AdvectionStaysInTheBoxWhateverTheVelocity) {
    using Limits = std::numeric_limits<float>;
    for (const float wild : {1e30F, -1e30F, Limits::infinity(), Limits::quiet_NaN()}) {
        const std::vector<float> row(shape.columns, wild);
        for (cpu::Field& component : state.velocity)
            component.assign({row.data(), shape.columns, shape.rows, 0});
        cpu::advect(scratch.ink, state.ink, state.velocity, 1, 1, scratch);
        const Plain half = Plain(state.ink[0]).map([](int, int) { return 0.5; });
        EXPECT_TRUE(agree(scratch.ink[0], half, 0.5)) << wild;
    }
}

TEST_P(Kernel, ConfinementPushesAroundThePeaksOfVorticity) {
    const Plain u(state.velocity[0]);
    const Plain v(state.velocity[1]);
    const Plain curl = u.map([&](int x, int y) { return v.ddx(x, y) - u.ddy(x, y); });
    const Plain size =
        Plain(state.pressure).map([&](int x, int y) { return std::abs(curl(x, y)); });
    const auto force = [&](int x, int y) {
        const Vec2 slope(size.ddx(x, y), size.ddy(x, y));
        return h * curl(x, y) * Vec2(slope.y, -slope.x) / std::hypot(slope.x, slope.y);
    };
    cpu::confine(state.velocity, 0.1, scratch);
    // N is ill-conditioned where the slope is near zero, hence the wider bound.
    EXPECT_TRUE(agree(state.velocity[0],
                      u.map([&](int x, int y) { return u(x, y) + 0.1 * force(x, y).x; }), 1e-4));
    EXPECT_TRUE(agree(state.velocity[1],
                      v.map([&](int x, int y) { return v(x, y) + 0.1 * force(x, y).y; }), 1e-4));
}

TEST_P(Kernel, DiffusionIsGaussSeidelFromThePresentField) {
    const double a = 1.5;
    for (const int sweeps : {1, 23}) {
        for (cpu::Field& component : state.velocity) {
            const Plain old(component);
            cpu::diffuse(component, a * h * h, sweeps, scratch.system, scratch.team);
            EXPECT_TRUE(
                agree(component, gauss_seidel(old, old, a, 1 + 4 * a, sweeps, false), 1e-6));
        }
    }
}

TEST_P(Kernel, ProjectionIsGaussSeidelFromZeroPressure) {
    const double dt = 0.02;
    for (const int sweeps : {0, 1, 2, 43}) {
        const Plain u(state.velocity[0]);
        const Plain v(state.velocity[1]);
        const Plain zero = Plain(state.pressure).map([](int, int) { return 0; });
        const Plain b =
            zero.map([&](int x, int y) { return -h * h * (u.ddx(x, y) + v.ddy(x, y)) / dt; });
        const Plain p = gauss_seidel(zero, b, 1, 4, sweeps, true);
        const Plain left =
            p.map([&](int x, int y) { return b(x, y) + p.neighbours(x, y) - 4 * p(x, y); });

        cpu::project(state, dt, sweeps, scratch);
        const double mean = p.mean();
        EXPECT_TRUE(agree(state.level_pressure(),
                          p.map([&](int x, int y) { return p(x, y) - mean; }), 1e-5 * h / dt));
        EXPECT_TRUE(agree(state.velocity[0],
                          u.map([&](int x, int y) { return u(x, y) - dt * p.ddx(x, y); }), 1e-5));
        EXPECT_TRUE(agree(state.velocity[1],
                          v.map([&](int x, int y) { return v(x, y) - dt * p.ddy(x, y); }), 1e-5));
        EXPECT_NEAR(state.last_step.residual, std::sqrt(left.mean(2) / b.mean(2)), 1e-5);
    }
}

TEST_P(Kernel, ReadoutsAreTheirIntegrals) {
    const Plain u(state.velocity[0]);
    const Plain v(state.velocity[1]);
    const Plain divergence =
        Plain(state.pressure).map([&](int x, int y) { return u.ddx(x, y) + v.ddy(x, y); });
    double fastest = 0;
    for (int y = 0; y < shape.rows; ++y)
        for (int x = 0; x < shape.columns; ++x)
            fastest = std::max(fastest, std::hypot(u(x, y), v(x, y)));
    double ink = 0;
    for (const cpu::Field& channel : state.ink) ink += Plain(channel).mean() / 3;
    const double area = layout.flow.size().x;

    const Readouts readouts = cpu::measure(state, scratch);
    EXPECT_NEAR(readouts.energy, area * (u.mean(2) + v.mean(2)) / 2, 1e-12);
    EXPECT_NEAR(readouts.ink, area * ink, 1e-12);
    EXPECT_NEAR(readouts.max_speed, fastest, 1e-6);
    EXPECT_NEAR(readouts.divergence, std::sqrt(divergence.mean(2)), 1e-6 / h);
    cpu::find_divergence(state.velocity, state.pressure, scratch.team);
    EXPECT_TRUE(agree(state.pressure, divergence, 1e-6 / h));
}

} // namespace
} // namespace whorl::test
