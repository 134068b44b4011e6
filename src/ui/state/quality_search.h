#pragma once

#include "whorl/command.h"

#include <optional>
#include <string>
#include <vector>

namespace whorl::ui {

/// Finds the finest grids on which a scene runs in real time, by trying one after another.
class QualitySearch {
public:
    /// The measurements of one frame.
    struct Frame {
        double elapsed;  ///< Wall seconds.
        double time;     ///< Simulated seconds, divided by the speed.
        bool is_current; ///< Whether the solver has applied the latest settings.
        int ink_rows;    ///< The ink grid's actual rows, or 0 if the GPU engine has failed.
    };

    /// `rate` is the frame rate to reach.
    QualitySearch(const Scene& scene, double rate);

    /// Returns the settings to try next, which are none until the current trial ends.
    [[nodiscard]] std::vector<Set> update(const Frame& frame);
    /// Returns the settings that restore the best grids so far.
    [[nodiscard]] std::vector<Set> revert_to_best() { return go_to(best_.value_or(first_)); }
    /// Returns the result as a sentence, which is empty until the search is done.
    [[nodiscard]] const std::string& conclusion() const { return conclusion_; }

private:
    struct Grids {
        int resolution;
        int ink_scale;
    };

    [[nodiscard]] std::vector<Set> finish_trial(bool keeps_up);
    [[nodiscard]] std::optional<Grids> finer() const;
    [[nodiscard]] std::vector<Set> go_to(Grids grids);

    double aspect_;
    bool in_3d_;
    double rate_;
    Grids first_;
    Grids grids_;
    std::optional<Grids> best_;
    bool has_failed_ = false;
    struct Trial {
        double waited = 0;
        std::optional<double> start; ///< The simulated time at which the timing began.
        double seconds = 0;
        int frames = 0;
    } trial_;
    std::string conclusion_;
};

} // namespace whorl::ui
