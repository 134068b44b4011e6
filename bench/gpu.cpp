// Times each pass of the GPU engine, and compares its bandwidth with that of a texture copy.
// usage: whorl_gpu_bench [SCENE [KEY=VALUE...]]
#include "gl/headless.h"
#include "gpu/device/pass.h"
#include "io/scenes/scene_reader.h"
#include "whorl/session.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>
#include <random>

namespace whorl {
namespace {

struct PassCost {
    int runs = 0;
    double bytes = 0;
    double seconds = 0;

    void add(const gpu::PassTiming& timing) {
        ++runs, bytes += timing.bytes, seconds += timing.seconds;
    }
};

/// The bytes read and written per second by a texture copy: the best of several methods and tries.
double copy_rate(const gpu::Device& device, glm::ivec2 size) {
    const gl::Context::Use use(*device.context);
    double best = 0;
    for (const GLint format : {GL_R32F, GL_RGBA32F}) {
        gl::RenderTarget from;
        gl::RenderTarget to;
        if (!gpu::try_allocate(to, size, format) || !gpu::try_allocate(from, size, format))
            continue;
        // A texture that has only been cleared is copied without being read.
        std::vector<float> noise(std::size_t{4} * size.x * size.y);
        std::ranges::generate(noise, [random = std::minstd_rand()]() mutable {
            return static_cast<float>(random());
        });
        from.texture().upload(noise.data(), GL_RGBA, {{0, 0}, size});
        const auto time_copy = [&](const std::function<void()>& copy) {
            best = std::max(best, 2 * gpu::bytes_of(size, format) / gpu::gpu_seconds(device, copy));
        };
        glBindTexture(GL_TEXTURE_2D, to.texture().name());
        for (int i = 0; i < 10; ++i) {
            time_copy([&] { glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, size.x, size.y); });
            if (!device.has_compute) continue;
            time_copy([&] {
                glCopyImageSubData(from.texture().name(), GL_TEXTURE_2D, 0, 0, 0, 0,
                                   to.texture().name(), GL_TEXTURE_2D, 0, 0, 0, 0, size.x, size.y,
                                   1);
            });
        }
    }
    return best;
}

/// Runs at least three steps and two seconds. Returns the steps per second, and their count.
std::pair<double, int> run_for_a_while(Session& session) {
    const auto start = std::chrono::steady_clock::now();
    for (int steps = 1;; ++steps) {
        session.step();
        const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
        if (steps >= 3 && taken.count() >= 2) return {steps / taken.count(), steps};
    }
}

void print_row(std::string_view name, std::string_view cells, const PassCost& cost, int steps,
               double copy) {
    const double rate = cost.bytes / cost.seconds;
    fmt::print("{:<31} {:>11} {:7.1f} {:9.1f} {:9.3f} {:8.2f} {:7.1f}%\n", name, cells,
               1.0 * cost.runs / steps, cost.bytes / steps / 1e6, 1e3 * cost.seconds / steps,
               rate / 1e9, 100 * rate / copy);
}

void report(const std::string& name, std::vector<std::string> settings) {
    settings.insert(settings.begin(), "engine=gpu");
    const Scene scene = io::read_scene(io::fetch_scene(name), settings).scene;
    std::shared_ptr<gl::Context> context = gl::headless_context();
    gpu::Options options{.context = [&] { return context; }};
    const gpu::Device device(options);

    // PassTiming each pass makes the host wait for it, so whole steps are timed separately.
    Session plain(scene, gpu::make_solver(options));
    for (int i = 0; i < (device.is_software() ? 2 : 120); ++i) plain.step();
    const double steps_a_second = run_for_a_while(plain).first;
    const glm::ivec2 grid(plain.readouts().grid[0], plain.readouts().grid[1]);

    std::map<std::pair<std::string_view, std::string>, PassCost> passes;
    PassCost all;
    options.on_pass_timed = [&](const gpu::PassTiming& timing) {
        const bool is_large = timing.cells.y >= grid.y;
        passes[{timing.name,
                is_large ? fmt::format("{}x{}", timing.cells.x, timing.cells.y) : "coarser"}]
            .add(timing);
        all.add(timing);
    };
    Session profiled(scene, gpu::make_solver(options));
    while (profiled.steps() < plain.steps() / 2) profiled.step();
    passes.clear(), all = {};
    const int steps = run_for_a_while(profiled).second;

    const double copy = copy_rate(device, grid * scene.ink.scale);
    fmt::print("\n{} {}\n{}{}\n{:.2f} steps a second; a copy moves {:.2f} GB/s\n", name,
               fmt::join(settings, " "), device.renderer,
               device.is_software() ? ", which is software: this says nothing of any GPU" : "",
               steps_a_second, copy / 1e9);
    fmt::print("{:<31} {:>11} {:>7} {:>9} {:>9} {:>8} {:>8}\n", "each step", "cells", "passes",
               "MB", "ms", "GB/s", "of copy");
    for (const auto& [key, cost] : passes) print_row(key.first, key.second, cost, steps, copy);
    print_row("all", "", all, steps, copy);
}

} // namespace
} // namespace whorl

int main(int count, char** words) try {
    if (count > 1) return whorl::report(words[1], {words + 2, words + count}), 0;
    for (const char* passes : {"gpu.passes=auto", "gpu.passes=fragment"}) {
        whorl::report("neon", {passes});
        for (const char* preset : {"preset=classic", "preset=vivid"})
            whorl::report("jets", {passes, preset, "grid.resolution=2048", "ink.scale=1"});
    }
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
