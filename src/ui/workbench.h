#pragma once

#include "live/live_session.h"
#include "render/look.h"
#include "ui/canvas.h"
#include "ui/editor.h"
#include "ui/history.h"
#include "ui/instruments/instruments.h"
#include "ui/paint.h"

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace whorl::ui {

struct SceneChoice {
    std::string name;
    Scene scene;
    std::string id{}; ///< Of a built-in scene, such as "tunnel".

    [[nodiscard]] bool is_lesson() const { return !scene.lesson.task.empty(); }
};

/// A line shown over the canvas for a while.
struct Notice {
    std::string text;
    bool is_fault = false;
    double seconds_left = 0;
    bool gives_way = false; ///< To a word on what is wrong with the flow.
};

enum class Page { fluid, world, method, lab, tool, look, more };
enum class WorldPart { edges, heat, wind };

/// Whether the temperature moves the fluid.
[[nodiscard]] inline bool heat_rises(const Scene& scene) {
    return scene.heat.expansion != 0 && scene.forces.gravity != Vec2(0, 0);
}

/// What only the window loop can do, asked for by an action.
struct Requests {
    bool screenshot = false;
    bool measurements = false;
    bool full_screen = false;
    bool quit = false;
};

/// All that the keys and the panel act on.
class Workbench {
public:
    static constexpr double smallest_zoom = 0.7;
    static constexpr double largest_zoom = 2;

    /// `session` runs `choices[first]`.
    Workbench(Session session, std::vector<SceneChoice> choices, std::size_t first);

    /// Once a frame. `finest` is as for `live::Framing`. While `probing`, the fields whose values
    /// are shown under the pointer are captured too.
    void update(double elapsed, glm::ivec2 finest, bool probing = false);
    /// Starts it on both sides of a comparison. A lesson ends the comparison.
    void choose_scene(std::size_t index);
    /// After the last lesson, or from any other scene, the first.
    void next_lesson();
    /// Confinement makes up for the swirls that advection loses, so it follows the new scheme.
    /// `accurate` loses none.
    void choose_preset(Preset preset);
    void toggle_comparison();
    /// Opens its page. The ink tool brings up the ink, and heat the temperature if it would not
    /// show.
    void choose_tool(Tool tool);
    void choose_outline(Outline outline);
    /// The left button goes down, and up, with a tool for objects.
    void touch(const Touch& where);
    void lift();
    void erase(const Cut& groove);
    /// Replaces an object of the edited side with a changed copy of `as_it_stands`.
    void change(std::size_t index, Object object);
    /// Gives the edited side gravity and buoyancy, if it lacks them.
    void let_heat_rise();
    /// `Undo` or `Redo`.
    void travel(const Command& command);
    /// Goes on by a part of a step. While that is the solve, the view is the residual.
    void step_inside(live::Stride stride);
    /// Of each side.
    void measure_viscosity();
    void tell(std::string text);
    void warn(std::string text);

    /// Their places in `scenes`, in order.
    [[nodiscard]] std::vector<std::size_t> lessons() const;
    [[nodiscard]] bool in_lesson() const { return scenes.at(chosen_scene).is_lesson(); }
    /// From `step_inside` until time runs again.
    [[nodiscard]] bool stepping_inside() const { return inside_; }
    /// What is done next, on the side that has got least far into the step.
    [[nodiscard]] Stage next_stage() const;
    /// The chosen view, once the solver has handed over its fields.
    [[nodiscard]] View shown_view() const;
    /// The brush as it is now. `opposite` is as for `brush_of`.
    [[nodiscard]] Brush brush(Tool tool = Tool::stir, bool opposite = false) const;
    [[nodiscard]] std::optional<Selection> selected() const {
        return editor.selected(live.scene(), tools.tool);
    }
    /// An object of the edited side. An obstacle has the place and angle that it has by now.
    [[nodiscard]] Object as_it_stands(Selection which) const;
    /// The selected obstacle if it is an airfoil, or else the first that is.
    [[nodiscard]] std::optional<std::size_t> airfoil() const;

    live::LiveSession live;
    std::vector<SceneChoice> scenes;
    std::size_t chosen_scene;
    render::Look look;
    Camera camera;
    Paint paint;
    Toolkit tools;
    Editor editor;
    Instruments instruments;
    double resting_fade = 0.25; ///< The ink fading that its switch goes back to.
    double zoom = 1;            ///< The user's scale for the interface.
    Page page = Page::fluid;
    WorldPart world_part = WorldPart::edges;
    std::size_t edge = 0; ///< The one that the World page shows, as in `side_names`.
    bool panel_shown = true;
    bool help_shown = false;
    bool gallery_shown = false;
    bool race_shown = false;
    bool difference_shown = false;
    Notice notice;
    Requests requests;
    std::vector<History> histories; ///< One for each side.
    std::optional<live::Finding> race;
    std::array<std::optional<live::Finding>, 2> viscosities; ///< By side.

private:
    [[nodiscard]] live::Framing framing(glm::ivec2 finest, bool probing) const;
    void hint(std::string text);
    void dress_for(const Scene& scene);
    void follow_travel(const live::Travel& travel);
    void follow_solve();
    void record();

    double seconds_ = 0;
    bool inside_ = false;
    std::size_t first_scene_;
    /// What `accurate` has switched off, as the classic methods would need it.
    double resting_confinement_ = 0;
    std::optional<View> view_before_heat_;
    std::optional<View> view_before_solve_;
    live::Side kept_ = live::Side::a; ///< By the comparison that ended last.
};

} // namespace whorl::ui
