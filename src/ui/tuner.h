#pragma once

#include "whorl/command.h"

#include <optional>
#include <string>
#include <vector>

namespace whorl::ui {

/// Looks for the finest grids on which a scene keeps up with the screen, by trying one after
/// another.
class Tuner {
public:
    /// What the window has come to, in one frame.
    struct Frame {
        double elapsed;  ///< Wall seconds.
        double time;     ///< Simulated seconds, divided by the speed.
        bool is_current; ///< The solver has taken the latest settings.
        int ink_rows;    ///< That it really has; 0 if the GPU engine has given up.
    };

    /// `rate` is the frames a second that are to be held.
    Tuner(const Scene& scene, double rate);

    /// The settings to try next, if it is time for that.
    [[nodiscard]] std::vector<Set> update(const Frame& frame);
    /// The settings that take it back to the best so far.
    [[nodiscard]] std::vector<Set> give_up() { return go_to(best_.value_or(first_)); }
    /// What it found, in words. Empty until it is done.
    [[nodiscard]] const std::string& verdict() const { return verdict_; }

private:
    struct Rung {
        int resolution;
        int ink_scale;
    };

    [[nodiscard]] std::vector<Set> judge(bool holds);
    [[nodiscard]] std::optional<Rung> finer() const;
    [[nodiscard]] std::vector<Set> go_to(Rung rung);

    double aspect_;
    bool in_3d_;
    double rate_;
    Rung first_;
    Rung rung_;
    std::optional<Rung> best_;
    bool has_failed_ = false;
    struct Trial {
        double waited = 0;
        std::optional<double> start; ///< Simulated.
        double seconds = 0;
        int frames = 0;
    } trial_;
    std::string verdict_;
};

} // namespace whorl::ui
