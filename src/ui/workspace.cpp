#include "ui/workspace.h"

#include "scene/dimensions.h"
#include "scene/object_lists.h"
#include "ui/state/scene_groups.h"
#include "ui/widgets/setting_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace whorl::ui {
namespace {

/// Whether the scene has a stream, and nothing that would show it in the ink's view.
bool is_invisible_stream(const Scene& scene) {
    return group_of(scene) == SceneGroup::stream && scene.view == View::ink &&
           scene.emitters.list.empty() && scene.starts.empty() && scene.strokes.empty();
}

/// Says what is wrong with the flow of one side, if anything is.
std::string flow_warning(const live::LiveSession& live, const Measurements& measurements,
                         std::size_t side) {
    const Notices& notices = live.snapshots().sides[side].readouts.notices;
    const char* const owner = live.snapshots().sides.size() == 1 ? "The"
                              : side == 0                        ? "A's"
                                                                 : "B's";
    if (notices.filled)
        return fmt::format("{} box is full of obstacles, so nothing can flow. Erase some, or undo.",
                           owner);
    if (notices.inflow_blocked)
        return fmt::format("{} inflow is blocked, and is off wherever it reaches no outflow.",
                           owner);
    if (notices.squeezed)
        return fmt::format("{} enclosed fluid is being compressed, which is not physical.", owner);
    if (measurements.logs.at(side).recently_unconverged())
        return fmt::format("{} pressure solver did not reach its tolerance.", owner);
    return "";
}

} // namespace

Workspace::Workspace(Timeline timeline, std::vector<SceneEntry> scenes, std::size_t first)
    : live(std::move(timeline)),
      documents(live, view, tools.editor, notifications, std::move(scenes), first) {
    documents.on_new_scene = [this](const Scene& scene) { start_scene(scene); };
    view.set_view(live.scene().view);
    start_scene(live.scene());
    method.remember(measurements.charts.forces);
}

void Workspace::update(double elapsed, glm::ivec2 max_size, bool probing) {
    Notice& notice = notifications.notice;
    notice.seconds_left -= elapsed;
    method.adapt_to_edits(documents.chosen().scene, measurements.charts.forces);
    const std::uint64_t serial = live.serial();
    const std::size_t edits = live.snapshots().undo_depth;
    const auto counts = object_counts(live.scene());
    max_size_ = max_size;
    live.update(elapsed, measurements.completed(view.capture_request(max_size, probing)));
    // A replay adds and removes objects, and the selection is only an index.
    if (object_counts(live.scene()) != counts) tools.editor.clear();
    if (live.snapshots().undo_depth > edits && notice.is_error) notice = {};
    // An error in a file keeps the names of the keys, because the user must edit those.
    if (const std::string error = live.take_error(); !error.empty())
        notifications.warn(documents.is_opening() ? error : with_panel_labels(error));
    documents.update();
    const std::vector<live::Snapshot>& sides = live.snapshots().sides;
    // Lagging comes and goes from step to step, so its notice stays a moment longer.
    if (live.serial() != serial && (notice.seconds_left <= 0 || notice.is_minor) &&
        (sides.front().readouts.notices.lagging || sides.back().readouts.notices.lagging))
        notice = {"The CFL limit needs too many substeps, so the flow lags behind the clock.", true,
                  1.5, true};
    tools.update(elapsed);
    view.update();
    measurements.update(elapsed);
    if (study.update()) requests.frames = true;
    method.remember(measurements.charts.forces);
    engine.update(elapsed);
}

void Workspace::seek(double time) {
    tools.editor.cancel();
    view.stepping_by_stage = false;
    if (!notifications.notice.is_error) notifications.notice = {};
    live.seek(std::clamp(time, 0.0, live.recording().end));
}

void Workspace::skip(double seconds) {
    const double distance = std::max(std::abs(seconds), live.scene().time.step);
    seek(live.seeking().value_or(live.snapshot().readouts.time) + std::copysign(distance, seconds));
}

Notice Workspace::current_notice() const {
    const Notice& notice = notifications.notice;
    const bool timed = notice.seconds_left > 0 && !notice.text.empty();
    if (timed && !notice.is_minor) return notice;
    if (panels.embedded) return {};
    if (!panels.panel_shown || live.blow_up()) return timed ? notice : Notice{};
    for (std::size_t side = 0; side < live.snapshots().sides.size(); ++side)
        if (std::string text = flow_warning(live, measurements, side); !text.empty())
            return {std::move(text), true};
    if (timed) return notice;
    if (view.stepping_by_stage || panels.race_shown) return {};
    if (live.recording().behind)
        return {live.paused ? "Rewound. Space replays. A new edit discards what follows."
                            : "Replaying. A new edit discards what follows."};
    if (!live.paused || panels.compact) return {}; // The dock shows a pause.
    return {"Paused. Space resumes, and N runs one stage of a step."};
}

/// Drops what belonged to the scene before.
void Workspace::start_scene(const Scene& scene) {
    tools.editor.clear();
    // The first stroke of water would turn a scene of gas into a tank.
    if (Tool& tool = tools.options.tool;
        (tool == Tool::water || tool == Tool::tap) && !scene.liquid.enabled)
        tool = Tool::stir;
    panels.race_shown = false;
    view.camera = {};
    // The bloom comes back after a scene whose background has switched it off.
    if (!std::exchange(glowed_on_black_, render::glows_on_black(scene))) view.look.bloom = true;
    view.look = render::display_for(scene, view.look);
    method.forget_confinement();
    measurements.charts = ChartSettings(scene);
    if (is_3d(scene))
        notifications.hint("Drag in the blue slice to stir. Drag beside it to orbit the box.");
    else if (is_invisible_stream(scene))
        notifications.hint(
            "This scene has no ink of its own. Drag to add some, or show the velocity.");
}

} // namespace whorl::ui
