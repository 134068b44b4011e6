#include "app/progress.h"

#include "os/system.h"

#include <fmt/format.h>

#include <cmath>
#include <cstdio>

namespace whorl::app {

Progress::Progress(bool as_lines) : as_lines_(as_lines), on_terminal_(os::is_terminal(stderr)) {}

Progress::~Progress() {
    if (shown_) std::fputs("\r\x1b[K", stderr);
}

void Progress::update(std::int64_t steps_done, std::int64_t steps_left) {
    if ((!on_terminal_ && !as_lines_) || steps_done == 0) return;
    const Clock::time_point now = Clock::now();
    if (now < next_update_) return;
    next_update_ = now + std::chrono::milliseconds(200);
    const std::int64_t total = steps_done + steps_left;
    const double fraction = static_cast<double>(steps_done) / static_cast<double>(total);
    if (os::would_block(as_lines_ ? stdout : stderr)) return;
    if (as_lines_) {
        has_failed_ = std::fputs(fmt::format("progress {:.3f}\n", fraction).c_str(), stdout) < 0 ||
                      std::fflush(stdout) != 0;
        return;
    }
    shown_ = true;
    const double left = std::chrono::duration<double>(now - started_).count() * (1 / fraction - 1);
    const std::string bar(static_cast<std::size_t>(20 * fraction), '#');
    std::fputs(fmt::format("\r[{:<20}] {:.0f}%  step {} of {}, {:.0f} s left\x1b[K", bar,
                           std::floor(100 * fraction), steps_done, total, std::ceil(left))
                   .c_str(),
               stderr);
}

} // namespace whorl::app
