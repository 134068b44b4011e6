#include "app/progress.h"

#include "os/system.h"

#include <fmt/format.h>

#include <cmath>
#include <cstdio>

namespace whorl::app {

Progress::Progress(std::int64_t total_steps)
    : total_(total_steps), on_terminal_(os::is_terminal(stderr)) {}

Progress::~Progress() {
    if (shown_) std::fputs("\r\x1b[K", stderr);
}

void Progress::update(std::int64_t steps_done) {
    if (!on_terminal_) return;
    const Clock::time_point now = Clock::now();
    if (now < due_) return;
    due_ = now + std::chrono::milliseconds(200);
    shown_ = true;
    const double share = static_cast<double>(steps_done) / static_cast<double>(total_);
    const double left = std::chrono::duration<double>(now - started_).count() * (1 / share - 1);
    const std::string bar(static_cast<std::size_t>(20 * share), '#');
    std::fputs(fmt::format("\r[{:<20}] {:.0f}%  step {} of {}, {:.0f} s left\x1b[K", bar,
                           std::floor(100 * share), steps_done, total_, std::ceil(left))
                   .c_str(),
               stderr);
}

} // namespace whorl::app
