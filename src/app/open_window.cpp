#include "app/commands.h"

#include "app/console.h"
#include "app/open_session.h"
#include "base/strings.h"
#include "gl/window.h"
#include "io/files/output_file.h"
#include "io/images/png.h"
#include "io/readout_text.h"
#include "io/scenes/scene_reader.h"
#include "os/display_loss.h"
#include "os/folders.h"
#include "os/system.h"
#include "ui/instruments/tables.h"
#include "ui/screen.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <list>
#include <thread>

namespace whorl::app {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

/// The built-in scenes, and the one from the command line, with its settings, among or after them.
ui::Workbench make_workbench(OpenedSource opened, const SourceOptions& options) {
    const std::vector<std::string> names = io::builtin_scene_names();
    const std::string source = options.source.value_or(names.front());
    const auto first = static_cast<std::size_t>(
        std::find(names.begin(), names.end(), lower_case(source)) - names.begin());
    std::vector<ui::SceneChoice> choices(std::max(names.size(), first + 1));
    const Scene& running = opened.timeline.session().scene();
    for (std::size_t i = 0; i < names.size(); ++i) {
        const Scene scene = i == first ? running : io::read_scene(io::fetch_scene(names[i])).scene;
        choices[i] = {one_line(scene.title.empty() ? names[i] : scene.title), scene, names[i]};
    }
    if (first == names.size()) {
        const std::filesystem::path file = std::filesystem::absolute(source);
        choices[first] = opened.is_document
                             ? ui::document_choice(running, file.filename().string(), file)
                             : ui::file_choice(running, file);
        choices[first].settings = options.settings;
    }
    return {std::move(opened.timeline), std::move(choices), first};
}

/// Files in the pictures folder that share a name, have these endings, and are not there yet.
std::vector<std::filesystem::path> fresh_paths(const std::vector<std::string>& endings) {
    const std::string stem = fmt::format("whorl-{:%Y%m%d-%H%M%S}", os::local_time());
    for (int copy = 1;; ++copy) {
        const std::string name = copy == 1 ? stem : fmt::format("{}-{}", stem, copy);
        std::vector<std::filesystem::path> paths;
        paths.reserve(endings.size());
        for (const std::string& ending : endings)
            paths.push_back(os::pictures_folder() / (name + ending));
        if (std::none_of(paths.begin(), paths.end(), [](const std::filesystem::path& path) {
                std::error_code ignored;
                return std::filesystem::exists(path, ignored);
            }))
            return paths;
    }
}

/// Calls `write` with their paths, and tells the user how that went.
template <class Write>
void save(const std::vector<std::string>& endings, ui::Workbench& bench, const Write& write) {
    const std::vector<std::filesystem::path> paths = fresh_paths(endings);
    std::string names = paths.front().string();
    for (std::size_t i = 1; i < paths.size(); ++i) names += " and " + paths[i].filename().string();
    try {
        write(paths);
        bench.tell("Saved " + names);
        print_diagnostic("saved " + names);
    } catch (const RunError& error) {
        bench.warn(error.what());
        print_diagnostic(error.what());
    }
}

void save_picture(const Picture& picture, ui::Workbench& bench) {
    save({".png"}, bench, [&](const auto& paths) { io::write_png(paths.front(), picture); });
}

void save_measurements(ui::Workbench& bench) {
    const std::vector<ui::CsvTable> tables = ui::measurement_tables(bench);
    if (tables.empty())
        return bench.tell("Nothing has been measured. Place a probe or an obstacle.");
    std::vector<std::string> endings;
    endings.reserve(tables.size());
    for (const ui::CsvTable& table : tables) endings.push_back("-" + table.name + ".csv");
    save(endings, bench, [&](const auto& paths) {
        std::list<io::OutputFile> files;
        for (std::size_t i = 0; i < tables.size(); ++i) {
            files.emplace_back(paths[i]).write(tables[i].text);
            files.back().close();
        }
        for (io::OutputFile& file : files) file.commit();
    });
}

void show_frame(gl::Window& window, ui::Screen& screen, ui::Workbench& bench,
                std::span<const gl::Event> events, double elapsed) {
    if (const auto picture = screen.frame(events, elapsed))
        save_picture(*picture, bench);
    else
        window.swap_buffers();
    window.set_title(bench.title());
    if (std::exchange(bench.requests.measurements, false)) save_measurements(bench);
    if (std::exchange(bench.requests.full_screen, false)) window.toggle_full_screen();
}

void print_complaints(ui::Workbench& bench) {
    for (const std::string& text : std::exchange(bench.requests.complaints, {}))
        print_diagnostic(text);
}

/// Returns whether there is something new to show.
bool tend_files(ui::Screen& screen, ui::Workbench& bench, ui::Desk& desk) {
    screen.tend();
    const bool news = desk.update(Seconds(Clock::now().time_since_epoch()).count());
    print_complaints(bench);
    return std::exchange(bench.requests.frames, false) || news || bench.awaits_solver();
}

bool is_act(const gl::Event& event) {
    return !std::holds_alternative<gl::WindowChanged>(event) &&
           !std::holds_alternative<gl::PointerMoved>(event);
}

/// The screen holds back a request to quit while an export is under way.
bool should_close(gl::Window& window, ui::Screen& screen, ui::Workbench& bench) {
    if (window.take_close_request()) bench.requests.quit = true;
    if (bench.requests.quit) screen.tend();
    return bench.requests.quit || os::interrupted();
}

/// It makes no use of the display. Returns false if some work could not be written.
bool finish_files(ui::Screen& screen, ui::Workbench& bench, ui::Desk& desk,
                  ui::LeftWork::Cause cause) {
    // A save may have come just before the end.
    desk.update(Seconds(Clock::now().time_since_epoch()).count());
    const bool saved = desk.close(cause);
    screen.close();
    print_complaints(bench);
    return saved;
}

void run_frames(gl::Window& window, ui::Screen& screen, ui::Workbench& bench, ui::Desk& desk) {
    constexpr Seconds settling(1); // Time for a tooltip to come up after the last event.
    show_frame(window, screen, bench, {}, 0);
    int frames_to_wait = 10;
    Clock::time_point last_frame = Clock::now();
    Clock::time_point last_change = last_frame;
    std::vector<gl::Event> events; // Kept until a frame is drawn, which it is not while minimised.
    while (!should_close(window, screen, bench)) {
        const bool asleep = last_frame - last_change > settling || window.minimised();
        for (const gl::Event& event : window.take_events(asleep ? 0.2 : 0)) events.push_back(event);
        if (tend_files(screen, bench, desk) && events.empty())
            events.emplace_back(gl::WindowChanged{});
        if (window.minimised() && bench.awaits_solver()) bench.tend();
        if (window.minimised() || (asleep && events.empty())) continue;

        // A driver takes its time over this, so it waits until the flow is up or a user acts.
        if (frames_to_wait > 0) {
            frames_to_wait = std::ranges::any_of(events, is_act) ? 0 : frames_to_wait - 1;
            if (frames_to_wait == 0) window.prepare_second_context();
        }
        const Clock::time_point now = Clock::now();
        const Seconds refresh(1 / window.refresh_rate());
        show_frame(window, screen, bench, events, (asleep ? refresh : now - last_frame).count());
        last_frame = now;
        if (!events.empty() || !bench.live.at_rest() || bench.notice.seconds_left > 0)
            last_change = now;
        events.clear();
        // Where swapping does not wait for the monitor, this keeps the loop from spinning.
        std::this_thread::sleep_until(now + 0.9 * refresh);
    }
    screen.tend(); // The window may just have been given another size.
}

} // namespace

void open_window(const SourceOptions& options) {
    // It opens only when it is needed, so that bad input is told of even with no display.
    std::optional<gl::Window> window;
    const auto open = [&]() -> gl::Window& { return window ? *window : window.emplace(); };
    const int threads = os::default_threads(1); // One core is left for drawing.
    const gpu::Options engines{.cpu = {threads, os::free_memory},
                               .context =
                                   [&] {
                                       if (!window) open().prepare_second_context();
                                       return window->second_context();
                                   },
                               .falls_back = true};
    OpenedSource opened = open_source(options, engines, false, {});
    const bool is_document = opened.is_document;
    const std::vector<Set> look = opened.look;
    const std::string warning = opened.warning;
    ui::Workbench bench = make_workbench(std::move(opened), options);
    if (is_document) bench.dress_as_saved(look), bench.live.paused = true;
    ui::Desk desk(bench, os::config_folder(), os::state_folder());
    bench.add_caveat(warning);
    ui::Screen screen(open(), bench, desk);
    std::optional<os::DisplayLossHandler> loss(
        [&] { finish_files(screen, bench, desk, ui::LeftWork::Cause::crash); });
    run_frames(*window, screen, bench, desk);
    window->hide(); // The GPU engine may still need it.
    const bool saved = finish_files(screen, bench, desk, ui::LeftWork::Cause::closing);
    loss.reset();
    // Nothing is left to write, so neither the solver nor the driver is waited for.
    if (!options.json) std::quick_exit(saved ? 0 : 1);
    Session& session = bench.live.finish();
    print(io::to_json(session.readouts(), session.hash()));
    if (!saved) std::quick_exit(1);
}

} // namespace whorl::app
