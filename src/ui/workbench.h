#pragma once

#include "live/live_session.h"
#include "render/look.h"
#include "ui/paint.h"

#include <deque>
#include <string>
#include <vector>

namespace whorl::ui {

struct SceneChoice {
    std::string name;
    Scene scene;
};

/// A line shown over the canvas for a while.
struct Notice {
    std::string text;
    bool is_fault = false;
    double seconds_left = 0;
};

/// The readouts of one snapshot, for the rolling plots.
struct Sample {
    std::int64_t step = 0;
    double residual = 0;
    double ink = 0;
    double step_ms = 0;
};

/// What only the window loop can do, asked for by an action.
struct Requests {
    bool screenshot = false;
    bool full_screen = false;
    bool quit = false;
};

/// All that the keys and the panel act on.
class Workbench {
public:
    static constexpr std::int64_t plotted_steps = 600;
    static constexpr double smallest_zoom = 0.7;
    static constexpr double largest_zoom = 2;

    /// `session` runs `choices[first]`.
    Workbench(Session session, std::vector<SceneChoice> choices, std::size_t first);

    /// Once a frame. The arguments are those of `LiveSession::update`.
    void update(double elapsed, glm::ivec2 finest);
    void choose_scene(std::size_t index);
    void tell(std::string text);
    void warn(std::string text);

    /// The brush as it is now.
    [[nodiscard]] Brush brush() const { return paint.brush(seconds_, live.snapshot().box.y); }

    live::LiveSession live;
    std::vector<SceneChoice> scenes;
    std::size_t chosen_scene;
    render::Look look;
    Paint paint;
    double resting_fade = 0.25; ///< The ink fading that its switch goes back to.
    double zoom = 1;            ///< The user's scale for the interface.
    std::size_t page = 0;       ///< The open page of the panel.
    bool panel_shown = true;
    bool help_shown = false;
    Notice notice;
    Requests requests;
    std::deque<Sample> history;

private:
    void record();

    double seconds_ = 0;
};

} // namespace whorl::ui
