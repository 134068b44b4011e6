// What free bodies cost, on one thread. The counters are milliseconds of processor time for a step.
#include "io/scenes/scene_reader.h"
#include "whorl/session.h"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <ctime>
#include <string>
#include <vector>

namespace whorl {
namespace {

constexpr const char* disc_in_stream = R"(
domain.size = [2, 1]
fluid.viscosity = 0.001
edges.left = {kind = "inflow", speed = 0.6}
edges.right.kind = "outflow"
start = [{velocity = [0.6, 0]}]
emitter = [{at = [0.1, 0.5]}]
obstacle = [{radius = 0.08, at = [0.5, 0.51]}]
)";

constexpr const char* disc_in_box = R"(
fluid.viscosity = 0.001
edges.top = {kind = "no-slip", speed = 0.3}
emitter = [{at = [0.5, 0.1]}]
obstacle = [{radius = 0.0625, at = [0.5, 0.7]}]
)";

constexpr const char* plate_in_stream = R"(
domain.size = [2, 1]
fluid.viscosity = 0.0025
edges.left = {kind = "inflow", speed = 0.5}
edges.right.kind = "outflow"
start = [{velocity = [0.5, 0]}]
emitter = [{at = [0.1, 0.5]}]
[[obstacle]]
shape = "wall"
points = [[0.75, 0.51], [1.25, 0.49]]
thickness = 0.02
)";

constexpr const char* tank = R"(
domain.size = [2, 1]
fluid.viscosity = 0.001
forces.gravity = [0, -2]
start = [{shape = "box", at = [1, 0.7], size = [2, 0.3], color = "#ff8800"}]
)";

Scene scene_from(const char* text, const std::vector<std::string>& settings = {}) {
    io::SceneText source = io::fetch_scene("tunnel");
    if (text) source.text = text;
    return io::read_scene(source, settings).scene;
}

double milliseconds_of_step(Session& session) {
    const std::clock_t started = std::clock();
    session.step();
    return 1e3 * static_cast<double>(std::clock() - started) / CLOCKS_PER_SEC;
}

/// Alternates the steps of a scene with those of the same scene with its body free on a spring.
/// With no text, the scene is `tunnel`. A free body can make the flow faster, and `substep_ratio`
/// tells how much of `ratio` comes from the substeps that this adds.
void one_free_body(benchmark::State& timer, const char* text, const char* preset) {
    Scene scene = scene_from(text, {std::string("preset=") + preset, "grid.resolution=128"});
    Session fixed(scene, make_cpu_solver({1, {}}));
    scene.obstacles[0].density = 2, scene.obstacles[0].spring = 1;
    // A plate that could turn would end broadside to the stream, which is another flow.
    scene.obstacles[0].free.turn = scene.obstacles[0].shape == Shape::circle;
    Session free(scene, make_cpu_solver({1, {}}));
    while (fixed.time() < 1) fixed.step(), free.step();
    double fixed_time = 0;
    double free_time = 0;
    double fixed_substeps = 0;
    double free_substeps = 0;
    while (timer.KeepRunning()) {
        fixed_time += milliseconds_of_step(fixed), free_time += milliseconds_of_step(free);
        fixed_substeps += std::max(fixed.readouts().substeps, 1);
        free_substeps += std::max(free.readouts().substeps, 1);
    }
    timer.counters["substep_ratio"] = free_substeps / fixed_substeps;
    timer.counters["fixed"] = {fixed_time, benchmark::Counter::kAvgIterations};
    timer.counters["free"] = {free_time, benchmark::Counter::kAvgIterations};
    timer.counters["ratio"] = free_time / fixed_time;
}

/// A hundred discs, nine cells across, fall through 256 × 128 cells and settle. An iteration is one
/// second of that. Real time needs under 16.7 ms, which `slowest` gives for the slowest second.
void hundred_discs(benchmark::State& timer) {
    constexpr int steps_in_second = 60;
    Scene scene = scene_from(tank, {"grid.resolution=128"});
    for (int row = 0; row < 5; ++row)
        for (int column = 0; column < 20; ++column) {
            const double stagger = 0.04 * (row % 2) + 0.001 * ((7 * column + 3 * row) % 11);
            scene.obstacles.push_back(
                {.at = Vec2(0.045 + 0.098 * column + stagger, 0.55 + 0.095 * row),
                 .radius = 0.036,
                 .density = 2});
        }
    Session session(scene, make_cpu_solver({1, {}}));
    double slowest = 0;
    double total = 0;
    double last = 0;
    while (timer.KeepRunning()) {
        last = 0;
        for (int i = 0; i < steps_in_second; ++i)
            last += milliseconds_of_step(session) / steps_in_second;
        slowest = std::max(slowest, last), total += last;
    }
    timer.counters["mean"] = {total, benchmark::Counter::kAvgIterations};
    timer.counters["slowest"] = slowest;
    timer.counters["pile"] = last;
}

void four_seconds(benchmark::internal::Benchmark* cases) {
    cases->Unit(benchmark::kMillisecond)->Iterations(240);
}

BENCHMARK_CAPTURE(one_free_body, tunnel, nullptr, "accurate")->Apply(four_seconds);
BENCHMARK_CAPTURE(one_free_body, stream, disc_in_stream, "accurate")->Apply(four_seconds);
BENCHMARK_CAPTURE(one_free_body, stream_vivid, disc_in_stream, "vivid")->Apply(four_seconds);
BENCHMARK_CAPTURE(one_free_body, box, disc_in_box, "accurate")->Apply(four_seconds);
BENCHMARK_CAPTURE(one_free_body, plate, plate_in_stream, "accurate")->Apply(four_seconds);
BENCHMARK(hundred_discs)->Unit(benchmark::kMillisecond)->Iterations(16);

} // namespace
} // namespace whorl
