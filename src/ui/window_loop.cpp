#include "ui/window_loop.h"

#include "ui/files/quick_saves.h"

#include <algorithm>
#include <utility>

namespace whorl::ui {
namespace {

bool is_user_action(const gl::Event& event) {
    return !std::holds_alternative<gl::WindowChanged>(event) &&
           !std::holds_alternative<gl::PointerMoved>(event);
}

} // namespace

WindowLoop::WindowLoop(gl::Window& window, Sandbox& sandbox)
    : window_(window), workspace_(sandbox.workspace), files_(sandbox.files),
      screen_(window, workspace_, files_) {
    show_frame(0);
    last_frame_ = last_change_ = Clock::now();
}

bool WindowLoop::turn(double max_wait) {
    constexpr std::chrono::seconds settling(1); // Time for a tooltip to come up after an event.
    const bool asleep = last_frame_ - last_change_ > settling || window_.minimised();
    for (const gl::Event& event : window_.take_events(asleep ? max_wait : 0))
        events_.push_back(event);
    if (poll() && events_.empty()) events_.emplace_back(gl::WindowChanged{});
    if (window_.minimised() && workspace_.documents.awaits_solver()) workspace_.poll();
    if (window_.minimised() || (asleep && events_.empty())) return false;

    // The driver is slow to make a second context, so that waits until the flow is on show.
    if (int& frames = frames_before_second_context_; frames > 0) {
        frames = std::ranges::any_of(events_, is_user_action) ? 0 : frames - 1;
        if (frames == 0) window_.prepare_second_context();
    }
    const Clock::time_point now = Clock::now();
    // A stall, or the time that a tab was hidden, must not use up the time to read a notice.
    const double elapsed = std::min(std::chrono::duration<double>(now - last_frame_).count(), 1.0);
    show_frame(asleep ? 1 / window_.refresh_rate() : elapsed);
    last_frame_ = now;
    if (!events_.empty() || !workspace_.live.at_rest() ||
        workspace_.notifications.notice.seconds_left > 0)
        last_change_ = now;
    events_.clear();
    return true;
}

bool WindowLoop::should_close() {
    bool& quit = workspace_.requests.quit;
    if (window_.take_close_request()) quit = true;
    if (quit) screen_.poll();
    return quit;
}

bool WindowLoop::finish(io::AutosaveEntry::Cause cause) {
    update_files(); // A save may have been asked for just before the end.
    const bool saved = files_.close(cause);
    screen_.close();
    return saved;
}

void WindowLoop::show_frame(double elapsed) {
    if (const auto picture = screen_.frame(events_, elapsed))
        save_screenshot(*picture, workspace_.notifications);
    else
        window_.swap_buffers();
    window_.set_title(workspace_.documents.title());
    if (std::exchange(workspace_.requests.measurements, false)) save_measurements(workspace_);
    if (std::exchange(workspace_.requests.study, false)) save_study(workspace_);
    if (std::exchange(workspace_.requests.full_screen, false) && !window_.toggle_full_screen())
        workspace_.notifications.show("This browser does not let the page fill the screen.");
}

bool WindowLoop::poll() {
    screen_.poll();
    const bool changed = update_files();
    return std::exchange(workspace_.requests.frames, false) || changed ||
           workspace_.documents.awaits_solver();
}

bool WindowLoop::update_files() {
    return files_.update(std::chrono::duration<double>(Clock::now().time_since_epoch()).count());
}

} // namespace whorl::ui
