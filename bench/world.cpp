// Scenes made for `accurate`, on one thread. "pace" is simulated seconds for each second.
#include "io/scenes/scene_reader.h"
#include "whorl/session.h"

#include <benchmark/benchmark.h>

#include <cmath>

namespace whorl {
namespace {

/// The first body is dragged round a circle at the speed `drag`, as if by hand.
void world(benchmark::State& timer, const char* name, double settle, double drag) {
    Session session(io::read_scene(io::fetch_scene(name)).scene, make_cpu_solver({1, {}}));
    while (session.time() < settle) session.step();
    const double dt = session.scene().time.step;
    while (timer.KeepRunning()) {
        const double phase = 5 * drag * session.time();
        if (drag > 0)
            session.apply(
                Move{.by = drag * dt * Vec2(std::sin(phase), std::cos(phase)), .seconds = dt});
        session.step();
    }
    timer.counters["pace"] = {dt, benchmark::Counter::kIsIterationInvariantRate};
}

BENCHMARK_CAPTURE(world, check_cavity, "check-cavity", 10, 0)
    ->Unit(benchmark::kMillisecond)
    ->Iterations(2000);
BENCHMARK_CAPTURE(world, cavity, "cavity", 10, 0)->Unit(benchmark::kMillisecond)->Iterations(1000);
BENCHMARK_CAPTURE(world, tunnel, "tunnel", 5, 0)->Unit(benchmark::kMillisecond)->Iterations(300);
BENCHMARK_CAPTURE(world, tunnel_dragged, "tunnel", 5, 0.5)
    ->Unit(benchmark::kMillisecond)
    ->Iterations(300);
BENCHMARK_CAPTURE(world, tunnel_dragged_briskly, "tunnel", 5, 1)
    ->Unit(benchmark::kMillisecond)
    ->Iterations(300);
BENCHMARK_CAPTURE(world, tunnel_flung, "tunnel", 5, 2)
    ->Unit(benchmark::kMillisecond)
    ->Iterations(300);

} // namespace
} // namespace whorl
