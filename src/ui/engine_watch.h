#pragma once

#include "ui/tuner.h"

#include <optional>
#include <string>
#include <string_view>

namespace whorl::ui {

class Workbench;

/// Says when the GPU engine is not as it was asked for, and runs the search for the best quality.
class EngineWatch {
public:
    /// Once a frame, after the solver's news.
    void update(Workbench& bench, double elapsed);
    /// Starts the search, or stops it where it is.
    void toggle_tuning(Workbench& bench);
    [[nodiscard]] bool is_tuning() const { return tuner_.has_value(); }

    double refresh_rate = 60; ///< The monitor's.

private:
    void tune(Workbench& bench, double elapsed);

    std::string said_;
    bool warned_of_software_ = false;
    std::optional<Tuner> tuner_;
    std::uint64_t work_ = 0;   ///< The workbench's openings, when the search began.
    std::uint64_t serial_ = 0; ///< The first snapshot that surely has the latest settings.
};

/// Why the engine of `scene` cannot go with that setting. Empty if it can.
[[nodiscard]] std::string engine_objection(const Scene& scene, const Set& set);

} // namespace whorl::ui
