// Setting and tracing a word, and a step in which it turns against one in which a box does.
#include "geometry/marching_squares.h"
#include "geometry/signed_distance.h"
#include "io/images/text_image.h"
#include "io/scenes/scene_reader.h"
#include "whorl/session.h"

#include <benchmark/benchmark.h>

namespace whorl {
namespace {

Obstacle word_obstacle() {
    return {.shape = Shape::text,
            .at = Vec2(1, 0.5),
            .size = {0.8, 0.8},
            .text = {"Whorl", io::render_text("Whorl")}};
}

void set_and_trace(benchmark::State& timer) {
    while (timer.KeepRunning())
        benchmark::DoNotOptimize(extract_contours(*io::render_text("Whorl")));
}

void make_figure(benchmark::State& timer) {
    const Obstacle word = word_obstacle();
    while (timer.KeepRunning()) benchmark::DoNotOptimize(SignedDistance(word));
}

void turning(benchmark::State& timer, bool lettered) {
    Scene scene = io::read_scene(io::fetch_scene("pegs")).scene;
    scene.obstacles = {
        lettered ? word_obstacle()
                 : Obstacle{.shape = Shape::box, .at = Vec2(1, 0.5), .size = {0.8, 0.22}}};
    scene.obstacles[0].spin = 20;
    Session session(scene, make_cpu_solver({1, {}}));
    while (timer.KeepRunning()) session.step();
}

BENCHMARK(set_and_trace)->Unit(benchmark::kMillisecond);
BENCHMARK(make_figure)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(turning, word, true)->Unit(benchmark::kMillisecond)->Iterations(200);
BENCHMARK_CAPTURE(turning, box, false)->Unit(benchmark::kMillisecond)->Iterations(200);

} // namespace
} // namespace whorl
