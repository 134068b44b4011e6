#include "cpu/fields/burn.h"
#include "kernels/kernel_test.h"
#include "method/sources/sources.h"

#include <glm/geometric.hpp>

namespace whorl::test {
namespace {

constexpr double half_grey = 0.21404114; // This is sRGB 0.5 in linear light.

TEST_P(Kernel, AnEmitterAddsInkAndRelaxesTheVelocityWithAGaussianWeight) {
    const Emitter emitter{{0.1, 0.3}, 0.25, Vec2{2, -3}, 40, {1, 0.5F, 0}, 8};
    const double dt = 0.03;
    const auto weight = [&](Vec2 position) {
        double sum = 0;
        for (const Vec2 at : images_of(position))
            sum += std::exp(-2 * std::pow(glm::distance(at, emitter.at) / emitter.radius, 2));
        return sum;
    };
    const ReferenceField green(ink[1]);
    const ReferenceField v(state.velocity[1]);
    whorl::emit(backend.simulation({}), emitter, dt);
    EXPECT_TRUE(agree(ink[1], green.map([&](int x, int y) {
        return green(x, y) + 8 * dt * half_grey * weight(green.position(x, y));
    }),
                      1e-6));
    EXPECT_TRUE(agree(state.velocity[1], v.map([&](int x, int y) {
        return -3 + (v(x, y) + 3) * std::exp(-40 * dt * weight(v.position(x, y)));
    }),
                      5e-6));
    const double mean_weight =
        green.map([&](int x, int y) { return weight(green.position(x, y)); }).mean();
    EXPECT_NEAR(state.scalar_records[0].ledger.added,
                8 * dt * (1 + half_grey) / 3 * mean_weight * setup.flow.size().x, 1e-8);
}

TEST_P(Kernel, AStirIntegratesAGaussianAlongItsPath) {
    const Stir stir{{-0.9, 0.1}, {0.5, 0.8}, 0.7, {0.13, {0.5F, 1, 1}, 0.8, 2}};
    const Vec2 along = glm::normalize(stir.to - stir.from);
    const double unit = std::sqrt(2.0) / stir.brush.radius;
    const auto across = [&](Vec2 at) {
        return std::exp(-std::pow(unit * glm::dot(at - stir.from, Vec2(-along.y, along.x)), 2));
    };
    const auto swept_fraction = [&](Vec2 at) {
        return (std::erf(unit * glm::dot(at - stir.from, along)) -
                std::erf(unit * glm::dot(at - stir.to, along))) /
               2;
    };
    const ReferenceField red(ink[0]);
    const ReferenceField u(state.velocity[0]);
    whorl::stir(backend.simulation({}), stir);
    EXPECT_TRUE(agree(ink[0], red.map([&](int x, int y) {
        double sum = red(x, y);
        for (const Vec2 at : images_of(red.position(x, y)))
            sum += 2 * half_grey * across(at) * swept_fraction(at);
        return sum;
    }),
                      5e-6));
    EXPECT_TRUE(agree(state.velocity[0], u.map([&](int x, int y) {
        double slip = u(x, y) - 2;
        for (const Vec2 at : images_of(u.position(x, y)))
            slip *= std::pow(1 - 0.8 * across(at), swept_fraction(at));
        return 2 + slip;
    }),
                      2e-5));
}

TEST_P(Kernel, FuelBurnsWhereItIsHotAndItsYieldIsInterpolatedLinearly) {
    const ReferenceField fuel(state.velocity[0]);
    const ReferenceField heat(state.velocity[1]);
    Field& burnt = state.pressure;
    const double sum = workers.sum_over_rows(setup.flow, [&](Row row) {
        return cpu::RowTotals{cpu::find_burnt_row(burnt.row(row), state.velocity[0].row(row),
                                                  state.velocity[1].row(row), 0.25F, 0.3F,
                                                  shape.columns)};
    })[0];
    burnt.fill_ghosts();
    const ReferenceField expected = on_cells(
        [&](int x, int y) { return heat(x, y) > 0.25 ? 0.3 * std::max(fuel(x, y), 0.0) : 0; });
    EXPECT_TRUE(agree(burnt, expected, 1e-7));
    EXPECT_NEAR(sum / static_cast<double>(setup.flow.cells()), expected.mean(), 1e-7);
    const ReferenceField green(ink[1]);
    cpu::add_yield(ink, {0, 2, 1}, burnt, workers);
    EXPECT_TRUE(agree(ink[1], green.map([&](int x, int y) {
        return green(x, y) + 2 * expected.at(green.position(x, y));
    }),
                      2e-5));
}

} // namespace
} // namespace whorl::test
