#include "app/commands.h"

#include "app/console.h"
#include "app/open_session.h"
#include "io/readout_text.h"
#include "os/console.h"
#include "os/display_loss.h"
#include "os/system.h"
#include "ui/window_loop.h"

#include <chrono>
#include <cstdlib>
#include <thread>

namespace whorl::app {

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
    ui::Sandbox sandbox(open_source(options, engines, false, {}),
                        {options.source, options.settings});
    ui::WindowLoop loop(open(), sandbox);
    std::string last_line;
    const auto print_log = [&] {
        for (const std::string& line : std::exchange(sandbox.workspace.notifications.log, {}))
            print_diagnostic(last_line = line);
    };
    const auto finish = [&](io::AutosaveEntry::Cause cause) {
        const bool saved = loop.finish(cause);
        print_log();
        return saved;
    };
    std::optional<os::DisplayLossHandler> loss([&] { finish(io::AutosaveEntry::Cause::crash); });
    while (!loop.should_close() && !os::interrupted()) {
        const auto begun = std::chrono::steady_clock::now();
        const bool drew = loop.turn(0.2);
        print_log();
        // Where swapping does not wait for the monitor, this keeps the loop from spinning.
        if (drew)
            std::this_thread::sleep_until(
                begun + std::chrono::duration<double>(0.9 / window->refresh_rate()));
    }
    loop.screen().poll(); // The window may just have been given another size.
    window->hide();       // The GPU engine may still need it.
    const bool saved = finish(io::AutosaveEntry::Cause::closing);
    loss.reset();
    if (!saved) os::show_unread_error("Some work could not be saved.\n\n" + last_line);
    // Nothing is left to write, so neither the solver nor the driver is waited for.
    if (!options.json) std::_Exit(saved ? 0 : 1);
    Session& session = sandbox.workspace.live.finish();
    print(io::to_json(session.readouts(), session.hash()));
    if (!saved) std::_Exit(1);
}

} // namespace whorl::app
