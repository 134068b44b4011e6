#pragma once

#include "ui/actions.h"
#include "ui/state/documents.h"
#include "ui/state/measurements.h"
#include "ui/state/panel_state.h"
#include "ui/state/requests.h"
#include "ui/widgets/card.h"

/// The cards: small windows with buttons, beside the panel. Each function draws one and returns the
/// area that it covers, which is empty while it is not shown.
namespace whorl::ui {

/// Shows a lesson's text and its task, along the top.
Rect lesson_card(live::LiveSession& live, Documents& documents, const PanelState& panels,
                 ActionRunner actions, const Rect& room);
/// Shows the stages of a step while the user runs them one by one, along the bottom.
Rect stage_card(const live::LiveSession& live, const ViewState& view, ActionRunner actions,
                const Rect& room);
/// Shows the recording as a track to scrub through. It fills `area`, behind the other cards.
void timeline_bar(const live::LiveSession& live, ActionRunner actions, const Rect& area,
                  FunctionRef<void(double)> seek);
/// Says why the flow blew up and offers ways to go on, along the bottom.
Rect blow_up_card(live::LiveSession& live, Documents& documents, const Rect& room);
/// Plots each pressure solver's residual against iterations and against time.
Rect race_card(live::LiveSession& live, const Measurements& measurements, const PanelState& panels,
               ActionRunner actions, const Rect& room);
class StudyState;

/// Sets up a sweep or a refinement, and shows its results as they come.
Rect study_card(StudyState& study, const PanelState& panels, Requests& requests,
                ActionRunner actions, const Rect& room);

/// Lists the mouse buttons and the keys while `help_shown` is set. A click closes the list.
void draw_help(PanelState& panels);
/// Does the same for a touch screen: it explains the gestures, and has a button for each action.
void draw_touch_help(const Scene& scene, PanelState& panels, ActionRunner actions);

} // namespace whorl::ui
