// Each stage alone, and whole steps, on a developed flow of `jets`. Times are per velocity cell.
#include "cpu/advect.h"
#include "cpu/confine.h"
#include "cpu/diffuse.h"
#include "cpu/project.h"
#include "cpu/step.h"
#include "io/scene_reader.h"

#include <benchmark/benchmark.h>

namespace whorl::cpu {
namespace {

constexpr double dt = 1.0 / 60;

using Stage = void (*)(State&, const Scene&, Scratch&);

State developed(const Scene& scene) {
    Scene coarse = scene;
    coarse.grid.resolution = 128;
    coarse.ink.scale = 1;
    State from{Layout(coarse)};
    Scratch scratch(Layout(coarse), 1);
    for (int i = 0; i < 240; ++i) step(from, coarse, i * dt, scratch);
    State to{Layout(scene)};
    to.resample(from);
    return to;
}

void run(benchmark::State& timer, Stage stage) {
    Scene scene = io::read_scene(io::fetch_scene("jets")).scene;
    scene.grid.resolution = static_cast<int>(timer.range(0));
    scene.ink.scale = static_cast<int>(timer.range(1));
    State state = developed(scene);
    Scratch scratch(Layout(scene), static_cast<int>(timer.range(2)));
    while (timer.KeepRunning()) stage(state, scene, scratch);
    timer.counters["per_cell"] = {static_cast<double>(velocity_grid(scene).cells()),
                                  benchmark::Counter::kIsIterationInvariantRate |
                                      benchmark::Counter::kInvert};
}

void sizes(benchmark::internal::Benchmark* cases) {
    cases->ArgNames({"resolution", "ink", "threads"})->UseRealTime()->Unit(benchmark::kMillisecond);
    cases->Args({128, 1, 1})->Args({128, 4, 1})->Args({128, 4, 2});
    cases->Args({1024, 1, 1})->Args({1024, 1, 2});
}

BENCHMARK_CAPTURE(run, step, [](State& state, const Scene& scene, Scratch& scratch) {
    step(state, scene, 0, scratch);
})->Apply(sizes);
BENCHMARK_CAPTURE(run, confine, [](State& state, const Scene&, Scratch& scratch) {
    confine(state.velocity, 1e-9, scratch);
})->Apply(sizes);
BENCHMARK_CAPTURE(run, diffuse, [](State& state, const Scene&, Scratch& scratch) {
    for (Field& component : state.velocity)
        diffuse(component, 1e-7, 20, scratch.system, scratch.team);
})->Apply(sizes);
BENCHMARK_CAPTURE(run, advect_velocity, [](State& state, const Scene&, Scratch& scratch) {
    advect(scratch.velocity, state.velocity, state.velocity, dt, 1, scratch);
})->Apply(sizes);
BENCHMARK_CAPTURE(run, project, [](State& state, const Scene&, Scratch& scratch) {
    project(state, dt, 20, scratch);
})->Apply(sizes);
BENCHMARK_CAPTURE(run, advect_ink, [](State& state, const Scene&, Scratch& scratch) {
    advect(scratch.ink, state.ink, state.velocity, dt, 1, scratch);
})->Apply(sizes);

} // namespace
} // namespace whorl::cpu
