// The cost of implicit viscosity against the diffusion number ν dt / h², on a developed flow. The
// counter `stage` is the time of the diffusion stage for each cell.
#include "io/scenes/scene_reader.h"
#include "scene/dimensions.h"
#include "whorl/session.h"

#include <benchmark/benchmark.h>

#include <chrono>
#include <cmath>
#include <limits>

namespace whorl {
namespace {

void viscosity(benchmark::State& timer, const std::string& name,
               const std::vector<std::string>& settings) {
    Scene scene = io::read_scene(io::fetch_scene(name), settings).scene;
    scene.ink.scale = 1;
    scene.grid.resolution = 256;
    Session session(scene, make_cpu_solver({1, {}}));
    for (int i = 0; i < 10; ++i) session.step();
    const Grid grid = velocity_grid(scene);
    const double number = std::pow(10.0, static_cast<double>(timer.range(0)));
    session.apply(Set{"fluid.viscosity", number * grid.h * grid.h / scene.time.step});
    double total = 0;
    while (timer.KeepRunning()) {
        while (session.next_stage() != Stage::diffuse)
            session.advance(std::numeric_limits<int>::max());
        const auto started = std::chrono::steady_clock::now();
        session.advance(1);
        const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - started;
        timer.SetIterationTime(taken.count());
        total += taken.count();
    }
    timer.counters["stage"] = {total / static_cast<double>(grid.cells()),
                               benchmark::Counter::kAvgIterations};
}

void rates(benchmark::internal::Benchmark* cases) {
    cases->ArgName("log10_rate")->UseManualTime()->Unit(benchmark::kMillisecond)->Iterations(20);
    for (const int power : {-2, -1, 0, 1, 2, 4, 8}) cases->Arg(power);
}

BENCHMARK_CAPTURE(viscosity, twenty_sweeps, "jets", {"diffusion.sweeps=20"})->Apply(rates);
BENCHMARK_CAPTURE(viscosity, collocated, "jets", {})->Apply(rates);
BENCHMARK_CAPTURE(viscosity, staggered, "jets", {"preset=vivid"})->Apply(rates);
BENCHMARK_CAPTURE(viscosity, tunnel_twenty_sweeps, "tunnel",
                  {"preset=vivid", "diffusion.sweeps=20"})
    ->Apply(rates);
BENCHMARK_CAPTURE(viscosity, tunnel, "tunnel", {"preset=vivid"})->Apply(rates);

} // namespace
} // namespace whorl
