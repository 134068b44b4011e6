#pragma once

#include "analysis/study.h"
#include "ui/state/measurements.h"
#include "ui/state/notifications.h"

namespace whorl::ui {

/// A number that the window's study can sweep.
struct SweptKey {
    std::string key;
    std::string label;
    Range limits;
    SliderRange slider;
    Range suggested;
    bool is_whole = false;
};

/// The form of a study, and the study that it has started. That runs the edited side's scene from
/// time zero, apart from the flow on the screen.
class StudyState {
public:
    StudyState(live::LiveSession& live, const Measurements& measurements,
               Notifications& notifications)
        : live_(live), measurements_(measurements), notifications_(notifications) {}

    /// Lists the Reynolds number, the charted body's numbers, and those of the scene.
    [[nodiscard]] std::vector<SweptKey> keys() const;
    /// Fills in the form to suit the scene.
    void suggest();
    void choose(const SweptKey& key) { swept = key, range = key.suggested; }

    /// Pauses the flow, to leave the cores to the study.
    void start();
    void stop() {
        if (study_) study_->stop();
    }
    /// Call it once a frame. Returns whether a study is running.
    bool update();
    [[nodiscard]] const analysis::Study* current() const { return study_.get(); }

    bool refines = true;
    SweptKey swept{};
    Range range{};
    double runs = 5;
    double until = 10;       ///< The length of each run, in seconds.
    std::size_t plotted = 0; ///< An index into the study's readouts.

private:
    [[nodiscard]] analysis::StudyPlan sweep_plan() const;

    live::LiveSession& live_;
    const Measurements& measurements_;
    Notifications& notifications_;
    std::unique_ptr<analysis::Study> study_;
};

} // namespace whorl::ui
