// Steps of the scenes that use `accurate`, on one thread. The counter `pace` is simulated seconds
// for each second of wall time.
#include "io/scenes/scene_reader.h"
#include "whorl/session.h"

#include <benchmark/benchmark.h>

#include <cmath>

namespace whorl {
namespace {

/// Runs for `settle` seconds, and then times steps while the first obstacle is moved in a circle at
/// `speed`, as the pointer would move it.
void world(benchmark::State& timer, const char* name, double settle, double speed) {
    Session session(io::read_scene(io::fetch_scene(name)).scene, make_cpu_solver({1, {}}));
    while (session.time() < settle) session.step();
    const double dt = session.scene().time.step;
    while (timer.KeepRunning()) {
        const double phase = 5 * speed * session.time();
        if (speed > 0)
            session.apply(
                Move{.by = speed * dt * Vec2(std::sin(phase), std::cos(phase)), .seconds = dt});
        session.step();
    }
    timer.counters["pace"] = {dt, benchmark::Counter::kIsIterationInvariantRate};
}

BENCHMARK_CAPTURE(world, check_cavity, "check-cavity", 10, 0)
    ->Unit(benchmark::kMillisecond)
    ->Iterations(2000);
BENCHMARK_CAPTURE(world, cavity, "cavity", 10, 0)->Unit(benchmark::kMillisecond)->Iterations(1000);
BENCHMARK_CAPTURE(world, tunnel, "tunnel", 5, 0)->Unit(benchmark::kMillisecond)->Iterations(300);
BENCHMARK_CAPTURE(world, tunnel_body_at_speed_0_5, "tunnel", 5, 0.5)
    ->Unit(benchmark::kMillisecond)
    ->Iterations(300);
BENCHMARK_CAPTURE(world, tunnel_body_at_speed_1, "tunnel", 5, 1)
    ->Unit(benchmark::kMillisecond)
    ->Iterations(300);
BENCHMARK_CAPTURE(world, tunnel_body_at_speed_2, "tunnel", 5, 2)
    ->Unit(benchmark::kMillisecond)
    ->Iterations(300);

} // namespace
} // namespace whorl
