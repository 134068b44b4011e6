#include "app/commands.h"

#include "app/console.h"
#include "app/open_session.h"
#include "base/strings.h"
#include "gl/window.h"
#include "io/images/png.h"
#include "io/readout_text.h"
#include "io/scenes/scene_reader.h"
#include "os/display_loss.h"
#include "os/file_identity.h"
#include "os/folders.h"
#include "os/system.h"
#include "ui/charts/measurement_tables.h"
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

/// Makes a workspace that offers the built-in scenes. The one from the command line, with its
/// settings, takes the place of its namesake or comes last.
ui::Workspace make_workspace(OpenedSource opened, const SourceOptions& options) {
    const std::vector<std::string> names = io::builtin_scene_names();
    const std::string source = options.source.value_or(names.front());
    const auto first = static_cast<std::size_t>(
        std::find(names.begin(), names.end(), lower_case(source)) - names.begin());
    std::vector<ui::SceneEntry> entries(std::max(names.size(), first + 1));
    const Scene& running = opened.timeline.session().scene();
    for (std::size_t i = 0; i < names.size(); ++i) {
        const Scene scene = i == first ? running : io::read_scene(io::fetch_scene(names[i])).scene;
        entries[i] = {one_line(scene.title.empty() ? names[i] : scene.title), scene, names[i]};
    }
    if (first == names.size()) {
        const std::filesystem::path file = os::absolute_path(source);
        entries[first] = opened.is_document
                             ? ui::document_entry(running, file.filename().string(), file)
                             : ui::file_entry(running, file);
        entries[first].settings = options.settings;
    }
    return {std::move(opened.timeline), std::move(entries), first};
}

/// Returns unused paths in the pictures folder, which share a name and have these endings.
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

/// Calls `write` with unused paths that have these endings, and notifies the user of the result.
template <class Write>
void save(const std::vector<std::string>& endings, ui::Notifications& notifications,
          const Write& write) {
    const std::vector<std::filesystem::path> paths = fresh_paths(endings);
    std::string names = paths.front().string();
    for (std::size_t i = 1; i < paths.size(); ++i) names += " and " + paths[i].filename().string();
    try {
        write(paths);
        notifications.show("Saved " + names);
        print_diagnostic("saved " + names);
    } catch (const RunError& error) {
        notifications.report(error.what());
    }
}

void save_measurements(ui::Workspace& workspace) {
    const std::vector<ui::MeasurementTable> tables =
        ui::measurement_tables(workspace.live, workspace.measurements);
    if (tables.empty())
        return workspace.notifications.show(
            "Nothing has been measured. Place a probe or an obstacle.");
    std::vector<std::string> endings;
    endings.reserve(tables.size());
    for (const ui::MeasurementTable& table : tables) endings.push_back("-" + table.name + ".csv");
    save(endings, workspace.notifications, [&](const auto& paths) {
        // All are closed before any is committed, so that they appear together or not at all.
        std::list<io::CsvWriter> files;
        for (std::size_t i = 0; i < tables.size(); ++i) {
            io::CsvWriter& file = files.emplace_back(paths[i], tables[i].columns);
            for (const io::CsvRow& row : tables[i].rows) file.add(row);
            file.close();
        }
        for (io::CsvWriter& file : files) file.commit();
    });
}

/// Runs a window from its first frame until it closes.
struct WindowLoop {
    void run();
    /// Finishes the saves, with no use of the display. Returns false if some could not be written.
    bool finish(io::AutosaveEntry::Cause cause) {
        update_files(); // A save may have been asked for just before the end.
        const bool saved = files.close(cause);
        screen.close();
        print_errors();
        return saved;
    }

    void show_frame(std::span<const gl::Event> events, double elapsed) {
        if (const auto picture = screen.frame(events, elapsed))
            save({".png"}, workspace.notifications,
                 [&](const auto& paths) { io::write_png(paths.front(), *picture); });
        else
            window.swap_buffers();
        window.set_title(workspace.documents.title());
        if (std::exchange(requests.measurements, false)) save_measurements(workspace);
        if (std::exchange(requests.full_screen, false)) window.toggle_full_screen();
    }
    /// Serves the file requests and any export. Returns whether there is something new to show.
    bool poll() {
        screen.poll();
        const bool changed = update_files();
        print_errors();
        return std::exchange(requests.frames, false) || changed ||
               workspace.documents.awaits_solver();
    }
    /// The screen holds back a request to quit while an export is under way.
    bool should_close() {
        if (window.take_close_request()) requests.quit = true;
        if (requests.quit) screen.poll();
        return requests.quit || os::interrupted();
    }
    bool update_files() { return files.update(Seconds(Clock::now().time_since_epoch()).count()); }
    void print_errors() {
        for (const auto& text : std::exchange(workspace.notifications.errors, {}))
            print_diagnostic(text);
    }

    gl::Window& window;
    ui::Screen& screen;
    ui::Workspace& workspace;
    ui::FileController& files;
    ui::Requests& requests = workspace.requests;
};

bool is_user_action(const gl::Event& event) {
    return !std::holds_alternative<gl::WindowChanged>(event) &&
           !std::holds_alternative<gl::PointerMoved>(event);
}

void WindowLoop::run() {
    constexpr Seconds settling(1); // Time for a tooltip to come up after the last event.
    show_frame({}, 0);
    int frames_to_wait = 10;
    Clock::time_point last_frame = Clock::now();
    Clock::time_point last_change = last_frame;
    std::vector<gl::Event> events; // Kept until a frame is drawn, which it is not while minimised.
    while (!should_close()) {
        const bool asleep = last_frame - last_change > settling || window.minimised();
        for (const gl::Event& event : window.take_events(asleep ? 0.2 : 0)) events.push_back(event);
        if (poll() && events.empty()) events.emplace_back(gl::WindowChanged{});
        if (window.minimised() && workspace.documents.awaits_solver()) workspace.poll();
        if (window.minimised() || (asleep && events.empty())) continue;

        // The driver is slow to make a second context, so that waits until the flow is on show.
        if (frames_to_wait > 0) {
            frames_to_wait = std::ranges::any_of(events, is_user_action) ? 0 : frames_to_wait - 1;
            if (frames_to_wait == 0) window.prepare_second_context();
        }
        const Clock::time_point now = Clock::now();
        const Seconds refresh(1 / window.refresh_rate());
        show_frame(events, (asleep ? refresh : now - last_frame).count());
        last_frame = now;
        if (!events.empty() || !workspace.live.at_rest() ||
            workspace.notifications.notice.seconds_left > 0)
            last_change = now;
        events.clear();
        // Where swapping does not wait for the monitor, this keeps the loop from spinning.
        std::this_thread::sleep_until(now + 0.9 * refresh);
    }
    screen.poll(); // The window may just have been given another size.
}

} // namespace

void open_window(const SourceOptions& options) {
    // The window opens only when it is needed, so bad input is reported even with no display.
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
    ui::Workspace workspace = make_workspace(std::move(opened), options);
    if (is_document) workspace.documents.apply_look(look), workspace.live.paused = true;
    ui::FileController files(workspace, os::config_folder(), os::state_folder());
    workspace.notifications.append(warning);
    ui::Screen screen(open(), workspace, files);
    WindowLoop loop{*window, screen, workspace, files};
    std::optional<os::DisplayLossHandler> loss(
        [&] { loop.finish(io::AutosaveEntry::Cause::crash); });
    loop.run();
    window->hide(); // The GPU engine may still need it.
    const bool saved = loop.finish(io::AutosaveEntry::Cause::closing);
    loss.reset();
    // Nothing is left to write, so neither the solver nor the driver is waited for.
    if (!options.json) std::_Exit(saved ? 0 : 1);
    Session& session = workspace.live.finish();
    print(io::to_json(session.readouts(), session.hash()));
    if (!saved) std::_Exit(1);
}

} // namespace whorl::app
