#pragma once

#include "ui/actions.h"
#include "ui/files/file_controller.h"
#include "ui/widgets/card.h"

namespace whorl::ui {

/// Draws the File menu while `menu_shown` is set: the file actions, recent files and unsaved work.
void draw_file_menu(live::LiveSession& live, Requests& requests, PanelState& panels,
                    ActionRunner actions, FileController& files);

/// Offers to recover the work that a crash has left. Returns the area that the card covers.
Rect recovery_card(Autosave& autosave, const Rect& room);

} // namespace whorl::ui
