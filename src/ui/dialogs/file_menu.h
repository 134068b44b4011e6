#pragma once

#include "ui/actions.h"
#include "ui/files/file_controller.h"
#include "ui/widgets/card.h"

namespace whorl::ui {

/// The File menu: the actions for files, the recent files, and any work that was left unsaved.
class FileMenu {
public:
    /// Draws the menu, which is open while `menu_shown` is set. Call it once a frame.
    void draw(live::LiveSession& live, Requests& requests, PanelState& panels, ActionRunner actions,
              FileController& files);

private:
    bool open_ = false;
};

/// Offers the work that a crash has left. Returns the area that it covers.
Rect recovery_card(Autosave& autosave, const Rect& room);

} // namespace whorl::ui
