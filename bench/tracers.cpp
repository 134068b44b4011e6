// Measures what the tracers and the bodies' outlines cost the drawing thread, apart from GL.
#include "render/overlays/tracers.h"

#include "io/scenes/scene_reader.h"
#include "render/flow.h"

#include <benchmark/benchmark.h>

namespace whorl {
namespace {

/// The solver runs on between the timings, so each starts with caches as cold as in the window.
void tracers(benchmark::State& timer, const char* name) {
    Session session(io::read_scene(io::fetch_scene(name)).scene, make_cpu_solver({1, {}}));
    for (int i = 0; i < 300; ++i) session.step();
    live::Snapshot snapshot;
    render::Tracers particles;
    const auto step = [&] {
        session.step();
        snapshot.capture(session, {{Quantity::centred_u, Quantity::centred_v}, {4096, 4096}});
        return render::flow_of(snapshot, session.steps(), 0);
    };
    const render::Tracers::Style style{.count = 100'000, .trail_points = 3};
    particles.update(step(), style);
    while (timer.KeepRunning()) {
        timer.PauseTiming();
        const render::Flow flow = step();
        timer.ResumeTiming();
        particles.update(flow, style);
    }
}

/// Moves the first body to and fro, on a picture 1920 pixels wide.
void outline(benchmark::State& timer, const char* name) {
    Scene scene = io::read_scene(io::fetch_scene(name)).scene;
    const render::Flow flow{.field = {}, .box = scene.domain.size, .obstacles = scene.obstacles};
    const render::SignedDistanceMap::Raster raster{{{0, 0}, flow.box},
                                                   flow.box * 1920.0 / flow.box.x};
    render::SignedDistanceMap map;
    for (double way = 0.01; timer.KeepRunning(); way = -way) {
        scene.obstacles.front() = moved(scene.obstacles.front(), {way, 0}, 0);
        map.update(flow, raster);
    }
}

BENCHMARK_CAPTURE(tracers, jets, "jets")->Unit(benchmark::kMillisecond)->Iterations(300);
BENCHMARK_CAPTURE(tracers, tunnel, "tunnel")->Unit(benchmark::kMillisecond)->Iterations(300);
BENCHMARK_CAPTURE(tracers, maze, "maze")->Unit(benchmark::kMillisecond)->Iterations(300);
BENCHMARK_CAPTURE(outline, tunnel, "tunnel")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(outline, airfoil, "airfoil")->Unit(benchmark::kMillisecond);

} // namespace
} // namespace whorl
