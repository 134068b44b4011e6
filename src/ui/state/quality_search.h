#pragma once

#include "whorl/command.h"

#include <optional>
#include <string>
#include <vector>

namespace whorl::ui {

/// Looks for the finest grids on which a scene keeps up with the screen, by trying one after
/// another.
class QualitySearch {
public:
    /// What the window has come to, in one frame.
    struct Frame {
        double elapsed;  ///< Wall seconds.
        double time;     ///< Simulated seconds, divided by the speed.
        bool is_current; ///< The solver has taken the latest settings.
        int ink_rows;    ///< That it really has; 0 if the GPU engine has given up.
    };

    /// `rate` is the frames a second that are to be held.
    QualitySearch(const Scene& scene, double rate);

    /// The settings to try next, if it is time for that.
    [[nodiscard]] std::vector<Set> update(const Frame& frame);
    /// The settings that take it back to the best so far.
    [[nodiscard]] std::vector<Set> revert_to_best() { return go_to(best_.value_or(first_)); }
    /// What it found, in words. Empty until it is done.
    [[nodiscard]] const std::string& conclusion() const { return conclusion_; }

private:
    struct Grids {
        int resolution;
        int ink_scale;
    };

    [[nodiscard]] std::vector<Set> finish_trial(bool holds);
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
        std::optional<double> start; ///< Simulated.
        double seconds = 0;
        int frames = 0;
    } trial_;
    std::string conclusion_;
};

} // namespace whorl::ui
