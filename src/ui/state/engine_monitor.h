#pragma once

#include "live/live_session.h"
#include "ui/state/notifications.h"
#include "ui/state/quality_search.h"

#include <optional>
#include <string>

namespace whorl::ui {

/// Warns when the GPU engine fails or is slow, and runs the search for the best quality.
class EngineMonitor {
public:
    EngineMonitor(live::LiveSession& live, Notifications& notifications)
        : live_(live), notifications_(notifications) {}

    /// Call it once a frame, after the live session's update.
    void update(double elapsed);
    /// Starts the search, or stops it where it is.
    void toggle_search();
    [[nodiscard]] bool is_searching() const { return search_.has_value(); }

    double refresh_rate = 60; ///< The monitor's refresh rate, in hertz.

private:
    void continue_search(double elapsed);

    live::LiveSession& live_;
    Notifications& notifications_;
    std::string last_warning_;
    bool warned_of_software_ = false;
    std::optional<QualitySearch> search_;
    std::size_t work_ = 0;     ///< The work that the search began on.
    std::uint64_t serial_ = 0; ///< The first snapshot that surely has the latest settings.
};

} // namespace whorl::ui
