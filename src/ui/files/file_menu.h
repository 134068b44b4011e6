#pragma once

#include "ui/files/desk.h"

namespace whorl::ui {

/// The actions for files, the recent ones, and work that was left unsaved.
class FileMenu {
public:
    /// Once a frame. It is open while `Workbench::menu_shown`.
    void draw(Workbench& bench, Desk& desk);

private:
    bool open_ = false;
};

/// Offers what a crash has left. Returns what it covers.
Rect recovery_card(Autosave& autosave, const Rect& room);

} // namespace whorl::ui
