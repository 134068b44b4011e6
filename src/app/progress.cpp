#include "app/progress.h"

#include "os/console.h"
#include "os/system.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace whorl::app {

Progress::Progress(bool as_lines) : as_lines_(as_lines), on_terminal_(os::is_terminal(stderr)) {}

// Spaces erase the bar, because Windows' console takes no escape sequences by default.
Progress::~Progress() {
    if (width_ > 0) std::fprintf(stderr, "\r%*s\r", static_cast<int>(width_), "");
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
    const double left = std::chrono::duration<double>(now - started_).count() * (1 / fraction - 1);
    const std::string bar(static_cast<std::size_t>(20 * fraction), '#');
    const std::string line =
        fmt::format("[{:<20}] {:.0f}%  step {} of {}, {:.0f} s left", bar,
                    std::floor(100 * fraction), steps_done, total, std::ceil(left));
    width_ = std::max(width_, line.size());
    os::write_text(stderr, fmt::format("\r{:<{}}", line, width_));
}

} // namespace whorl::app
