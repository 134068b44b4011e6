// The cost of text as an obstacle: rendering a word and tracing its contours, building its signed
// distance, and a step in which it rotates, compared with a step in which a box does.
#include "geometry/contour_distance.h"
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

void render_and_trace(benchmark::State& timer) {
    while (timer.KeepRunning())
        benchmark::DoNotOptimize(extract_contours(*io::render_text("Whorl")));
}

void build_signed_distance(benchmark::State& timer) {
    const Obstacle word = word_obstacle();
    while (timer.KeepRunning()) benchmark::DoNotOptimize(SignedDistance(word));
}

void rotating(benchmark::State& timer, bool is_text) {
    Scene scene = io::read_scene(io::fetch_scene("pegs")).scene;
    scene.obstacles = {
        is_text ? word_obstacle()
                : Obstacle{.shape = Shape::box, .at = Vec2(1, 0.5), .size = {0.8, 0.22}}};
    scene.obstacles[0].spin = 20;
    Session session(scene, make_cpu_solver({1, {}}));
    while (timer.KeepRunning()) session.step();
}

BENCHMARK(render_and_trace)->Unit(benchmark::kMillisecond);
BENCHMARK(build_signed_distance)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(rotating, word, true)->Unit(benchmark::kMillisecond)->Iterations(200);
BENCHMARK_CAPTURE(rotating, box, false)->Unit(benchmark::kMillisecond)->Iterations(200);

} // namespace
} // namespace whorl
