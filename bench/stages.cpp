// Whole steps, and each stage alone, on a developed flow of `jets`. Times are per velocity cell.
#include "io/scenes/scene_reader.h"
#include "scene/dimensions.h"
#include "whorl/session.h"

#include <benchmark/benchmark.h>

#include <array>
#include <chrono>
#include <limits>

namespace whorl {
namespace {

using Clock = std::chrono::steady_clock;

Session developed(const std::vector<std::string>& settings, const benchmark::State& timer) {
    Scene scene = io::read_scene(io::fetch_scene("jets"), settings).scene;
    scene.ink.scale = 1;
    Session session(scene, make_cpu_solver({static_cast<int>(timer.range(2)), {}}));
    for (int i = 0; i < 240; ++i) session.step();
    session.apply(Set{"grid.resolution", timer.range(0)});
    session.apply(Set{"ink.scale", timer.range(1)});
    for (int i = 0; i < 3; ++i) session.step();
    return session;
}

/// Alternates whole steps with steps taken stage by stage, in which the projection's passes are not
/// fused.
void step(benchmark::State& timer, const std::vector<std::string>& settings) {
    constexpr std::array names{"forces", "diffuse", "advect", "solve", "correct", "carry"};
    Session session = developed(settings, timer);
    const auto cells = static_cast<double>(velocity_grid(session.scene()).cells());
    const auto clocked = [&](const std::string& name, const auto& work) {
        const Clock::time_point started = Clock::now();
        work();
        const double seconds = std::chrono::duration<double>(Clock::now() - started).count();
        benchmark::Counter& counter = timer.counters[name];
        counter = {counter + seconds / cells, benchmark::Counter::kAvgIterations};
        return seconds;
    };
    while (timer.KeepRunning()) {
        timer.SetIterationTime(clocked("step", [&] { session.step(); }));
        do {
            clocked(names.at(static_cast<std::size_t>(session.next_stage())),
                    [&] { session.advance(std::numeric_limits<int>::max()); });
        } while (session.next_stage() != Stage::forces);
    }
}

void sizes(benchmark::internal::Benchmark* cases) {
    cases->ArgNames({"resolution", "ink", "threads"})
        ->UseManualTime()
        ->Unit(benchmark::kMillisecond);
    cases->Args({128, 1, 1})->Args({128, 4, 1})->Args({128, 4, 2});
    cases->Args({1024, 1, 1})->Args({1024, 1, 2});
}

BENCHMARK_CAPTURE(step, classic, {})->Apply(sizes);
BENCHMARK_CAPTURE(step, viscous, {"fluid.viscosity=1e-5"})->Apply(sizes);
BENCHMARK_CAPTURE(step, multigrid, {"grid.layout=staggered", "pressure.solver=multigrid"})
    ->Apply(sizes);
BENCHMARK_CAPTURE(step, cg, {"grid.layout=staggered", "pressure.solver=cg"})->Apply(sizes);
BENCHMARK_CAPTURE(step, vivid, {"preset=vivid"})->Apply(sizes);

} // namespace
} // namespace whorl
