#pragma once

#include "ui/actions.h"
#include "ui/state/documents.h"
#include "ui/state/engine_monitor.h"
#include "ui/state/measurements.h"
#include "ui/state/method_controller.h"
#include "ui/state/requests.h"
#include "ui/state/scene_fitter.h"
#include "ui/state/study_state.h"
#include "ui/state/tool_state.h"

namespace whorl::ui {

/// The state of a window, apart from what is needed to draw it, so that tests can drive it with no
/// display. It only ties the parts together: the keys and the window's layout use all of it, and
/// each panel, tool and dialog is handed the parts that it needs.
class Workspace {
public:
    /// `timeline` is running `scenes[first]`.
    Workspace(Timeline timeline, std::vector<SceneEntry> scenes, std::size_t first);
    Workspace(Session session, std::vector<SceneEntry> scenes, std::size_t first)
        : Workspace(Timeline(std::move(session)), std::move(scenes), first) {}

    /// Updates each part. Call it once a frame. The last two arguments are as for
    /// `ViewState::capture_request`.
    void update(double elapsed, glm::ivec2 max_size, bool probing = false);
    /// Updates between two frames, with no time passing.
    void poll() { update(0, max_size_); }
    /// `seek` goes to a time of the recording. `skip` moves by some seconds from the latest target.
    void seek(double time);
    void skip(double seconds);
    /// Returns the active notice, or else says what holds the flow up: a filled box, a blocked
    /// inflow, an unconverged pressure solve, a rewind or a pause.
    [[nodiscard]] Notice current_notice() const;

    live::LiveSession live;
    Notifications notifications;
    Requests requests;
    PanelState panels;
    ViewState view{live};
    Measurements measurements{live};
    ToolState tools{live, view, panels, measurements.charts, notifications};
    MethodController method{live, notifications};
    EngineMonitor engine{live, notifications};
    Documents documents;
    SceneFitter scene_fitter{live, documents};
    StudyState study{live, measurements, notifications};
    ActionRunner actions{*this};

private:
    void start_scene(const Scene& scene);

    glm::ivec2 max_size_{64, 64};
    bool glowed_on_black_ = true;
};

} // namespace whorl::ui
