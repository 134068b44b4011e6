#pragma once

#include "live/live_session.h"
#include "render/display_settings.h"
#include "scene/dimensions.h"
#include "ui/canvas.h"
#include "ui/editor.h"
#include "ui/engine_watch.h"
#include "ui/files/path_request.h"
#include "ui/history.h"
#include "ui/instruments/instruments.h"
#include "ui/method_watch.h"
#include "ui/paint.h"
#include "ui/scene_choice.h"

#include <array>
#include <deque>
#include <optional>
#include <string>
#include <vector>

namespace whorl::ui {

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
    return scene.heat.expansion != 0 && gravity_of(scene) != Vec3(0);
}

enum class FileTask { open, save, save_as, save_scene, import_picture, recover };

/// What only the window loop can do, asked for by an action.
struct Requests {
    bool screenshot = false;
    bool measurements = false;
    bool full_screen = false;
    bool quit = false;
    bool frames = false; ///< Keep drawing, though nothing happens. Ask again in each frame.
    std::optional<FileTask> task;
    std::optional<PathRequest> path;
    std::optional<std::filesystem::path> open;    ///< A scene, a document or a picture.
    std::optional<std::filesystem::path> picture; ///< To bring in.
    bool text = false;
    std::vector<std::string> complaints;
};

/// All that the keys and the panel act on.
class Workbench {
public:
    static constexpr double smallest_zoom = 0.7;
    static constexpr double largest_zoom = 2;

    /// Gets null if there was no room for a document.
    using DocumentUse = std::function<void(const Document*)>;

    /// `timeline` runs `choices[first]`.
    Workbench(Timeline timeline, std::vector<SceneChoice> choices, std::size_t first);
    Workbench(Session session, std::vector<SceneChoice> choices, std::size_t first)
        : Workbench(Timeline(std::move(session)), std::move(choices), first) {}

    /// Once a frame. `finest` is as for `live::Framing`. While `probing`, the fields whose values
    /// are shown under the pointer are captured too.
    void update(double elapsed, glm::ivec2 finest, bool probing = false);
    /// An update between frames, in which no time passes.
    void tend() { update(0, finest_); }
    /// Starts it on both sides of a comparison. A lesson ends the comparison.
    void choose_scene(std::size_t index);
    /// Starts a scene from a file, or goes on from a document. It becomes the chosen one, and
    /// `then` is called, only once the solver has taken it.
    void open(SceneChoice choice, std::optional<Document> document, std::function<void()> then);
    /// Starts the chosen scene again, as its file now has it. The camera stays.
    void reload(Scene scene);
    /// Goes back to time zero with the present settings and objects.
    void reset();
    /// Takes on a document's look.
    void dress_as_saved(std::span<const Set> saved);
    /// `use` is called from a later update, with all that has been done so far.
    void with_document(DocumentUse use);
    /// Goes to a time of the recording, or by some seconds from where it is heading.
    void seek(double time);
    void skip(double seconds);
    /// After the last lesson, or from any other scene, the first.
    void next_lesson();
    /// Confinement makes up for the swirls that advection loses, so it follows the new scheme.
    /// `accurate` loses none.
    void choose_preset(Preset preset);
    /// The confinement that suits `scene`, whose advection had the `confinement_scale` of
    /// `need_before`. Empty if it stays as it is.
    [[nodiscard]] std::optional<double> confinement_for(const Scene& scene, double need_before);
    /// Returns false, and says why, if the engine cannot go with it.
    bool set_method(const Set& set);
    void toggle_comparison();
    void toggle_panel();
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
    /// Adds a line, unless it is empty, to what is being told. Unlike a warning, it outlasts an
    /// edit.
    void add_caveat(const std::string& text);
    void warn(std::string text);
    /// A warning that goes to standard error too.
    void complain(const std::string& text);

    /// Tells one piece of work from another. Choosing a scene or opening a file begins a new one,
    /// and undo goes back to the one before.
    [[nodiscard]] std::size_t work() const { return work_; }
    /// Where the present work is saved. Empty until it has been.
    [[nodiscard]] const std::filesystem::path& document() const { return works_[work_].document; }
    void note_saved(std::size_t work, const std::filesystem::path& path, std::uint64_t revision);
    /// The document, or else the scene file, that the work belongs to. Empty if there is none.
    [[nodiscard]] const std::filesystem::path& work_file() const;
    /// The file, a star if there are unsaved edits, the scene, and whether it is paused.
    [[nodiscard]] std::string title() const;
    /// A name for files that are made of it, with no ending.
    [[nodiscard]] std::string work_name() const;
    /// Grows each time that another piece of work takes the place of the present one.
    [[nodiscard]] std::uint64_t openings() const { return openings_; }
    [[nodiscard]] bool unsaved() const { return saved_revision != live.revision(); }
    /// Whether an `open` or a `with_document` is still with the solver.
    [[nodiscard]] bool awaits_solver() const;
    /// The edited side's scene, with the view and what is drawn over it.
    [[nodiscard]] Scene scene_as_shown() const;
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
    /// Whether the values under the pointer are shown. They would only distract from play.
    [[nodiscard]] bool shows_values() const {
        return all_controls || look.view != View::ink || tools.tool == Tool::probe;
    }
    /// How to use the tool in hand, in one line.
    [[nodiscard]] std::string_view tool_hint() const;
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
    render::DisplaySettings look;
    Camera camera;
    Paint paint;
    Toolkit tools;
    Editor editor;
    Instruments instruments;
    EngineWatch engine;
    MethodWatch method;
    double resting_fade = 0.25; ///< The ink fading that its switch goes back to.
    double zoom = 1;            ///< The user's scale for the interface.
    Page page = Page::fluid;
    WorldPart world_part = WorldPart::edges;
    std::size_t edge = 0; ///< The one that the World page shows, as in `side_names`.
    bool panel_shown = true;
    bool all_controls = false; ///< Else the panel has only the few that matter most.
    bool help_shown = false;
    bool gallery_shown = false;
    bool menu_shown = false;
    bool export_shown = false;
    bool race_shown = false;
    bool difference_shown = false;
    bool fitting = false; ///< The colours are to be fitted to the flow.
    Notice notice;
    Requests requests;
    /// Called just before other work, or a reset, is sent to the solver.
    std::function<void(bool resets)> before_replacing;
    std::optional<std::uint64_t> saved_revision; ///< Of `live`, when it was last opened or saved.
    std::vector<History> histories;              ///< One for each side.
    std::optional<live::Finding> race;
    std::array<std::optional<live::Finding>, 2> viscosities; ///< By side.

private:
    struct Work {
        std::size_t choice; ///< In `scenes`.
        std::filesystem::path document{};
        std::string name{};
        bool was_saved = false; ///< When it was last left.
    };
    /// Work that has been sent to the solver, which may refuse it.
    struct Arrival {
        std::size_t work;
        std::optional<std::vector<Set>> look; ///< A document's.
        std::uint64_t revision;
        bool was_saved;
        bool was_paused;
        std::function<void()> then; ///< Empty if the work is shown already.
    };

    [[nodiscard]] live::Framing framing(glm::ivec2 finest, bool probing) const;
    void hint(std::string text);
    void dress_for(const Scene& scene);
    void follow_travel(const live::Travel& travel);
    void show_scene(std::size_t index, View view_before);
    void send(Work work, std::optional<Document> document, std::function<void()> then);
    void begin_work(const Arrival& arrival);
    void follow_trail();
    void follow_arrival();
    void hand_over_documents();
    void follow_solve();
    void suit_outline();
    void record(bool sought);

    double seconds_ = 0;
    glm::ivec2 finest_{64, 64};
    bool inside_ = false;
    std::uint64_t openings_ = 0;
    std::uint64_t recorded_revision_ = 0;
    std::optional<Arrival> arrival_;
    std::vector<Work> works_;
    std::size_t work_ = 0;
    std::optional<std::uint64_t> lone_travel_; ///< The revision of an undo or redo that went alone.
    /// Who waits for a document, with the look as it was then.
    std::deque<std::pair<DocumentUse, std::vector<Set>>> fetching_;
    /// What `accurate` has switched off, as the classic methods would need it.
    double resting_confinement_ = 0;
    std::optional<Outline> outline_before_3d_;
    std::optional<View> view_before_heat_;
    std::optional<View> view_before_solve_;
    live::Side kept_ = live::Side::a; ///< By the comparison that ended last.
};

} // namespace whorl::ui
