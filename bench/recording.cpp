// Measures what the timeline costs in the default scene, on one thread, while the pointer never
// rests.
#include "io/scenes/scene_reader.h"
#include "session/timeline.h"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>
#include <thread>

namespace whorl {
namespace {

constexpr int minute = 3600;

Session default_session() {
    return {io::read_scene(io::fetch_scene("jets")).scene, make_cpu_solver({1, {}})};
}

Stir stroke_segment(int step) {
    const auto at = [](int i) {
        return 0.5 + 0.3 * Vec2(std::sin(i * 0.031), std::cos(i * 0.047));
    };
    return {at(step), at(step + 1), 1.0 / 60, {}};
}

template <class Work>
double seconds_of(const Work& work) {
    const auto started = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
}

/// A timeline and its own bare session take turns every few steps, so that noise falls on both.
/// Two sessions would differ by a percent or two just for where their fields lie.
void recording(benchmark::State& timer) {
    Timeline timeline(default_session());
    Session& bare = timeline.session();
    const auto turn = [](auto& runner, int first) {
        return seconds_of([&] {
            for (int i = first; i < first + 10; ++i) runner.apply(stroke_segment(i)), runner.step();
        });
    };
    double without = 0;
    double with = 0;
    for (int step = 0; timer.KeepRunning(); step += 20)
        without += turn(bare, step), with += turn(timeline, step + 10);
    timer.counters["added_percent"] = 100 * (with / without - 1);
    timer.counters["keyframes_MB"] = static_cast<double>(timeline.keyframe_bytes()) / (1 << 20);
}
BENCHMARK(recording)->Unit(benchmark::kMillisecond)->Iterations(3 * minute / 10);

/// Seeks to scattered steps in the last minute of a run, which was made in real time or flat out.
void seek(benchmark::State& timer) {
    Timeline timeline(default_session());
    const auto began = std::chrono::steady_clock::now();
    for (int i = 0; i < timer.range(0) * minute; ++i) {
        if (timer.range(1) != 0)
            std::this_thread::sleep_until(began + std::chrono::duration<double>(i / 60.0));
        timeline.apply(stroke_segment(i)), timeline.step();
    }
    const double end = timeline.end().time;
    double longest = 0;
    for (int i = 1; timer.KeepRunning(); ++i)
        longest =
            std::max(longest, seconds_of([&] { timeline.seek(end - i * 1381 % minute / 60.0); }));
    timer.counters["longest_ms"] = 1000 * longest;
    timer.counters["keyframes_MB"] = static_cast<double>(timeline.keyframe_bytes()) / (1 << 20);
}
BENCHMARK(seek)
    ->ArgNames({"minutes", "real_time"})
    ->Args({1, 1})
    ->Args({5, 0})
    ->Unit(benchmark::kMillisecond)
    ->Iterations(300);

} // namespace
} // namespace whorl
