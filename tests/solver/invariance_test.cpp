// Transformations that must not change a result, checked on random scenes.
#include "io/scenes/scene_writer.h"
#include "scene/dimensions.h"
#include "support/flows.h"
#include "support/random_scene.h"

#include <gtest/gtest.h>

namespace whorl::test {
namespace {

using enum Quantity;

/// Maps the fields of a transformed scene back to those of the original.
struct FieldMapping {
    int shift = 0; ///< The translation along x, in cells.
    bool mirrored = false;
    double speed_unit = 1;
    double temperature_zero = 0;
};

/// Returns the largest difference in the velocity, the temperature and the ink, which are all of
/// order 1, or NaN if any is NaN.
double max_mapped_difference(Session& original, Session& changed, const FieldMapping& mapping) {
    const int columns = velocity_grid(original.scene()).columns;
    double largest = 0;
    for (const Quantity quantity : {u, v, temperature, red}) {
        const FieldView first = original.view(quantity);
        const FieldView second = changed.view(quantity);
        const double sign = mapping.mirrored && quantity == u ? -1 : 1;
        const double unit = quantity == u || quantity == v ? sign * mapping.speed_unit : 1;
        const double zero = quantity == temperature ? mapping.temperature_zero : 0;
        for (int row = 0; row < first.rows * first.layers; ++row) {
            const auto expected = first.layer(row / first.rows).row(row % first.rows);
            const auto actual = second.layer(row / first.rows).row(row % first.rows);
            for (int x = 0; x < columns; ++x) {
                const int mapped_x =
                    mapping.mirrored ? first.columns - 1 - x : (x + mapping.shift) % columns;
                const double difference = std::abs((actual[mapped_x] - zero) / unit - expected[x]);
                if (std::isnan(difference)) return difference;
                largest = std::max(largest, difference);
            }
        }
    }
    return largest;
}

/// Calls `visit(xy, z)` for each position in a scene from `RandomScenes`.
template <class Visit>
void for_positions(Scene& scene, const Visit& visit) {
    for (Obstacle& body : scene.obstacles) visit(*body.at, body.z.at);
    for (Start& start : scene.starts) visit(start.at, start.z.at);
    for (Emitter& emitter : scene.emitters.list) visit(emitter.at, emitter.z.at);
}

template <class Visit>
void for_velocities(Scene& scene, const Visit& visit) {
    for (Start& start : scene.starts) visit(start.velocity, start.z.velocity);
    for (Emitter& emitter : scene.emitters.list) visit(*emitter.velocity, emitter.z.velocity);
}

FieldMapping shift(Scene& scene, int cells) {
    for_positions(scene, [&](Vec2& at, Third& /*z*/) { at.x += cells * velocity_grid(scene).h; });
    return {.shift = cells};
}

FieldMapping mirror(Scene& scene) {
    for_positions(scene, [&](Vec2& at, Third& /*z*/) { at.x = scene.domain.size.x - at.x; });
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

/// Multiplies each length by `length` and each time by `time`.
FieldMapping change_units(Scene& scene, double length, double time) {
    const auto times = [](double factor) {
        return [=](Vec2& xy, Third& z) {
            xy *= factor;
            if (z) *z *= factor;
        };
    };
    const double speed = length / time;
    times(length)(scene.domain.size, scene.domain.depth);
    times(speed / time)(scene.forces.gravity, scene.forces.z.gravity);
    for_positions(scene, times(length));
    for_velocities(scene, times(speed));
    scene.time.step *= time;
    scene.fluid.viscosity *= length * speed;
    scene.heat.diffusion *= length * speed;
    for (Edge* edge : all_edges(scene)) edge->speed *= speed;
    for (Obstacle& body : scene.obstacles)
        body.radius *= length, times(length)(body.size, body.z.size);
    for (Start& start : scene.starts) start.radius *= length, start.swirl *= speed;
    for (Emitter& emitter : scene.emitters.list)
        emitter.radius *= length, emitter.drive /= time, emitter.rate /= time, emitter.heat /= time;
    return {.speed_unit = speed};
}

FieldMapping offset_temperatures(Scene& scene, double constant) {
    for (Edge* edge : all_edges(scene))
        if (edge->temperature) *edge->temperature += constant;
    scene.starts.push_back({.heat = constant});
    return {.temperature_zero = constant};
}

class Invariance : public testing::TestWithParam<std::optional<Preset>> {
protected:
    /// Compares random scenes with their transforms. `change` transforms a scene, and returns the
    /// mapping of its fields.
    void check(bool periodic_along_x, double bound,
               const std::function<FieldMapping(Scene&)>& change) {
        for (int count = 0; count < (is_slow_build ? 3 : 40); ++count) {
            Scene scene = scenes.next(periodic_along_x);
            if (GetParam()) use_preset(scene, *GetParam());
            Session original = start(scene);
            const FieldMapping mapping = change(scene);
            Session changed = start(scene);
            run(original, 12), run(changed, 12);
            EXPECT_LT(max_mapped_difference(original, changed, mapping), bound)
                << "scene " << count << ":\n"
                << io::to_toml(original.scene());
        }
    }

    RandomScenes scenes{1};
};

// The result of unconverged red-black sweeps depends on a cell's colour, so the shift is even.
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
    check(false, 1e-4,
          [&](Scene& scene) { return offset_temperatures(scene, scenes.between(-300, 600)); });
}

INSTANTIATE_TEST_SUITE_P(, Invariance,
                         testing::Values(std::nullopt, Preset::classic, Preset::vivid));

TEST(SteadyFlow, HalfTheTimeStepChangesNothing) {
    RandomScenes scenes(2);
    for (int count = 0; count < (is_slow_build ? 1 : 16); ++count) {
        Scene scene = scenes.next();
        // A viscous fluid between two walls of fixed temperature soon reaches a steady state.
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
        EXPECT_LT(max_mapped_difference(whole, half, {}), 2e-3) << "scene " << count << ":\n"
                                                                << io::to_toml(whole.scene());
    }
}

} // namespace
} // namespace whorl::test
