#pragma once

#include "live/snapshot.h"
#include "ui/instruments/logbook.h"

#include <cstdint>
#include <deque>
#include <span>
#include <vector>

namespace whorl::ui {

/// The readouts of one snapshot, for the rolling plots.
struct Reading {
    std::int64_t step = 0;
    double time = 0;
    double residual = 0;
    double ink = 0;
    double energy = 0;
    double step_ms = 0;
    std::int64_t unconverged = 0;
    bool converged = true;
};

/// The latest readouts of one side.
class History {
public:
    static constexpr std::int64_t kept_steps = 600;

    /// Only whole steps count. One that is seen again replaces its sample, and one from the past
    /// drops all that came after it.
    void record(const live::Snapshot& snapshot);

    /// Each of these three is as for `Logbook`.
    void wind_to(std::int64_t step);
    void branch();
    void start_anew();

    /// Those of the last `kept_steps`.
    [[nodiscard]] std::span<const Reading> samples() const;
    [[nodiscard]] const Logbook& logbook() const { return logbook_; }
    /// Whether a solve has stopped short of its tolerance in the last 60 steps. A warning that went
    /// by the last one alone could flicker.
    [[nodiscard]] bool gave_up() const;

private:
    std::vector<Reading> samples_; ///< Earlier ones too, for after a rewind.
    std::deque<Reading> ahead_;
    Logbook logbook_;
};

} // namespace whorl::ui
