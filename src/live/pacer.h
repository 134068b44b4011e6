#pragma once

namespace whorl::live {

/// Turns wall time into whole steps, so that the flow's speed does not follow the refresh rate.
/// Time that the solver cannot keep up with is dropped, not saved up.
class Pacer {
public:
    /// A frame longer than this is a stall, and counts as this long.
    static constexpr double longest_frame = 0.25;
    /// Wall time that may wait for a busy solver, if the frames are shorter.
    static constexpr double longest_wait = 1.0 / 30;

    /// Lets `elapsed` wall seconds pass, at `speed` simulated seconds for each.
    void run(double elapsed, double speed, double step);

    /// The steps that are due. They are then no longer owed.
    [[nodiscard]] int take(double step);

    /// Simulated seconds that have passed and are not yet in a step.
    [[nodiscard]] double owed() const { return owed_; }

private:
    double owed_ = 0;
};

} // namespace whorl::live
