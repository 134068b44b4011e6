// whorl_portrait SCENE HEIGHT STEM SECONDS... [KEY=VALUE...]
// Runs a scene on one thread, saves its picture at each of the times as STEM-SECONDS.png, and
// prints how fast it ran. It needs a display. scripts/thumbnails makes the gallery with it.
#include "gl/window.h"
#include "io/png.h"
#include "io/scene_reader.h"
#include "render/renderer.h"
#include "ui/instruments/instruments.h"

#include <fmt/format.h>

#include <ctime>

namespace whorl {
namespace {

void portray(const Scene& scene, int height, const std::string& stem,
             const std::vector<std::string>& times) {
    Session session(scene, make_cpu_solver({1, {}}));
    const Vec2 box = velocity_grid(scene).size();
    const gl::Viewport area{{0, 0}, {static_cast<int>(height * box.x / box.y), height}};
    gl::Window window;
    window.show(area.size);
    while (!window.take_events(0.1).empty()) window.swap_buffers(); // Until it has its size.
    render::Renderer renderer;
    render::Easel easel;
    const render::Look look = render::look_for(scene, {.view = scene.view});
    // Trails grow from frame to frame.
    const double run_up = look.tracers > 0 || look.view == View::streaks ? 16 * scene.time.step : 0;
    live::Snapshot snapshot;
    std::clock_t spent = 0;
    for (const std::string& time : times) {
        const double end = std::stod(time);
        do {
            const std::clock_t started = std::clock();
            session.step();
            spent += std::clock() - started;
            if (session.time() < end - run_up) continue;
            snapshot.capture(session, {render::fields_of(look), 2 * area.size});
            renderer.draw(ui::flow_of(snapshot, session.steps(), 0), look, easel, area, 1);
            glFinish();
        } while (session.time() < end);
        io::write_png(fmt::format("{}-{}.png", stem, time), gl::read_pixels(area));
    }
    const double seconds = static_cast<double>(spent) / CLOCKS_PER_SEC;
    fmt::print("{:<24} {:5.2f} ms a step, {:4.1f} times real time\n", scene.title,
               1000 * seconds / static_cast<double>(session.steps()), session.time() / seconds);
}

} // namespace
} // namespace whorl

int main(int count, char** words) try {
    if (count < 5) throw std::invalid_argument("give SCENE HEIGHT STEM SECONDS... [KEY=VALUE...]");
    std::vector<std::string> times;
    std::vector<std::string> settings;
    for (const std::string_view word : std::span(words + 4, words + count))
        (word.find('=') == std::string_view::npos ? times : settings).emplace_back(word);
    const whorl::Scene scene =
        whorl::io::read_scene(whorl::io::fetch_scene(words[1]), settings).scene;
    whorl::portray(scene, std::stoi(words[2]), words[3], times);
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    std::fputc('\n', stderr);
    return 1;
}
