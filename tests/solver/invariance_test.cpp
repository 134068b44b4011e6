// What must not change a result, over random scenes.
#include "io/scenes/scene_writer.h"
#include "scene/grids.h"
#include "support/flows.h"
#include "support/random_scene.h"

#include <gtest/gtest.h>

namespace whorl::test {
namespace {

using enum Quantity;

/// How to read a field of the original scene from that of a changed one.
struct Reading {
    int shift = 0; ///< In cells along x.
    bool mirrored = false;
    double speed_unit = 1;
    double temperature_zero = 0;
};

/// The largest difference in the velocity, the temperature and the ink, which are all of order 1.
double largest_gap(Session& original, Session& changed, const Reading& reading) {
    const int columns = velocity_grid(original.scene()).columns;
    double largest = 0;
    for (const Quantity quantity : {u, v, temperature, red}) {
        const FieldView first = original.view(quantity);
        const FieldView second = changed.view(quantity);
        const double sign = reading.mirrored && quantity == u ? -1 : 1;
        const double unit = quantity == u || quantity == v ? sign * reading.speed_unit : 1;
        const double zero = quantity == temperature ? reading.temperature_zero : 0;
        for (int row = 0; row < first.rows * first.layers; ++row) {
            const auto wanted = first.layer(row / first.rows).row(row % first.rows);
            const auto got = second.layer(row / first.rows).row(row % first.rows);
            for (int x = 0; x < columns; ++x) {
                const int there =
                    reading.mirrored ? first.columns - 1 - x : (x + reading.shift) % columns;
                const double gap = std::abs((got[there] - zero) / unit - wanted[x]);
                if (!(gap <= largest)) largest = gap;
            }
        }
    }
    return largest;
}

/// Calls `visit` for each position in a scene from `RandomScenes`, with its third number.
template <class Visit>
void for_places(Scene& scene, const Visit& visit) {
    for (Obstacle& body : scene.obstacles) visit(*body.at, body.z.at);
    for (Start& start : scene.starts) visit(start.at, start.z.at);
    for (Emitter& jet : scene.emitters.list) visit(jet.at, jet.z.at);
}

template <class Visit>
void for_velocities(Scene& scene, const Visit& visit) {
    for (Start& start : scene.starts) visit(start.velocity, start.z.velocity);
    for (Emitter& jet : scene.emitters.list) visit(*jet.velocity, jet.z.velocity);
}

Reading shift(Scene& scene, int cells) {
    for_places(scene, [&](Vec2& at, Third& /*z*/) { at.x += cells * velocity_grid(scene).h; });
    return {.shift = cells};
}

Reading mirror(Scene& scene) {
    for_places(scene, [&](Vec2& at, Third& /*z*/) { at.x = scene.domain.size.x - at.x; });
    for_velocities(scene, [](Vec2& velocity, Third& /*z*/) { velocity.x = -velocity.x; });
    for (Obstacle& body : scene.obstacles) body.angle = -body.angle;
    for (Start& start : scene.starts) start.swirl = -start.swirl;
    scene.forces.gravity.x = -scene.forces.gravity.x;
    std::swap(scene.edges.left, scene.edges.right);
    for (Edge* edge :
         {&scene.edges.bottom, &scene.edges.top, &scene.edges.back, &scene.edges.front})
        if (edge->kind == EdgeKind::no_slip) edge->speed = -edge->speed;
    return {.mirrored = true};
}

/// Each length becomes `length` times as large, and each time `time` times.
Reading change_units(Scene& scene, double length, double time) {
    const auto times = [](double factor) {
        return [=](Vec2& flat, Third& z) {
            flat *= factor;
            if (z) *z *= factor;
        };
    };
    const double speed = length / time;
    times(length)(scene.domain.size, scene.domain.depth);
    times(speed / time)(scene.forces.gravity, scene.forces.z.gravity);
    for_places(scene, times(length));
    for_velocities(scene, times(speed));
    scene.time.step *= time;
    scene.fluid.viscosity *= length * speed;
    scene.heat.diffusion *= length * speed;
    for (Edge* edge : all_edges(scene)) edge->speed *= speed;
    for (Obstacle& body : scene.obstacles)
        body.radius *= length, times(length)(body.size, body.z.size);
    for (Start& start : scene.starts) start.radius *= length, start.swirl *= speed;
    for (Emitter& jet : scene.emitters.list)
        jet.radius *= length, jet.drive /= time, jet.rate /= time, jet.heat /= time;
    return {.speed_unit = speed};
}

Reading warm(Scene& scene, double constant) {
    for (Edge* edge : all_edges(scene))
        if (edge->temperature) *edge->temperature += constant;
    scene.starts.push_back({.heat = constant});
    return {.temperature_zero = constant};
}

class Invariance : public testing::TestWithParam<std::optional<Preset>> {
protected:
    /// `change` changes a scene, and says how to read its result.
    void check(bool wraps, double bound, const std::function<Reading(Scene&)>& change) {
        for (int count = 0; count < (is_slow_build ? 3 : 40); ++count) {
            Scene scene = scenes.next(wraps);
            if (GetParam()) use_preset(scene, *GetParam());
            Session original = start(scene);
            const Reading reading = change(scene);
            Session changed = start(scene);
            run(original, 12), run(changed, 12);
            EXPECT_LT(largest_gap(original, changed, reading), bound)
                << "scene " << count << ":\n"
                << io::to_toml(original.scene());
        }
    }

    RandomScenes scenes{1};
};

// Red-black sweeps that fall short depend on the colour of a cell, so the shift is even.
TEST_P(Invariance, AShiftAlongAPeriodicAxisChangesNothing) {
    check(true, 1e-4,
          [&](Scene& scene) { return shift(scene, 2 * static_cast<int>(scenes.between(1, 12))); });
}

TEST_P(Invariance, AMirrorChangesNothing) {
    if (GetParam() == Preset::classic) GTEST_SKIP() << "A mirror swaps the colours of the cells.";
    check(false, 1e-4, mirror);
}

TEST_P(Invariance, AChangeOfUnitsChangesNothing) {
    check(false, 1e-4, [&](Scene& scene) {
        const double length = std::pow(10, scenes.between(-3, 3));
        return change_units(scene, length, std::pow(10, scenes.between(-1.4, 1.4)));
    });
}

TEST_P(Invariance, AConstantInEveryTemperatureChangesNothing) {
    check(false, 1e-4, [&](Scene& scene) { return warm(scene, scenes.between(-300, 600)); });
}

INSTANTIATE_TEST_SUITE_P(, Invariance,
                         testing::Values(std::nullopt, Preset::classic, Preset::vivid));

TEST(SteadyFlow, HalfTheTimeStepChangesNothing) {
    RandomScenes scenes(2);
    for (int count = 0; count < (is_slow_build ? 1 : 16); ++count) {
        Scene scene = scenes.next();
        // Thick fluid between a floor and a lid that hold their temperatures soon settles.
        scene.fluid.viscosity = scenes.between(0.1, 0.2);
        scene.heat.diffusion = scenes.between(0.1, 0.2);
        scene.edges.bottom = {.kind = EdgeKind::no_slip, .temperature = scenes.between(-1, 1)};
        scene.edges.top = {EdgeKind::no_slip, scenes.between(-1, 1), {}, scenes.between(-1, 1)};
        scene.ink.weight = 0;
        scene.starts.clear();
        scene.emitters.list.clear();
        Session whole = start(scene);
        scene.time.step /= 2;
        Session half = start(scene);
        const int steps = is_slow_build ? 360 : 600;
        run(whole, steps), run(half, 2 * steps);
        EXPECT_LT(largest_gap(whole, half, {}), 2e-3) << "scene " << count << ":\n"
                                                      << io::to_toml(whole.scene());
    }
}

} // namespace
} // namespace whorl::test
