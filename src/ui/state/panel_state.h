#pragma once

#include "ui/state/notifications.h"

namespace whorl::ui {

/// These sizes are in points, the unit of the interface.
inline constexpr float panel_width = 328;
inline constexpr float tool_bar_width = 62;
inline constexpr float timeline_height = 32;

enum class Page { fluid, world, method, lab, tool, look, more, tunnel };
enum class WorldPart { edges, heat, fire, wind };
/// What the compact layout shows beside its dock.
enum class Drawer { closed, tools, controls };

/// Which panels, pages and dialogs are open, and how large they are drawn.
struct PanelState {
    static constexpr double min_scale = 0.7;
    static constexpr double max_scale = 2;

    void toggle_panel(Notifications& notifications) {
        panel_shown = !panel_shown;
        notifications.show(panel_shown ? "" : "Tab brings the panel back", 2);
    }

    [[nodiscard]] bool shows_panel() const { return panel_shown && !embedded; }
    [[nodiscard]] bool shows_drawer() const {
        return shows_panel() && compact && drawer != Drawer::closed;
    }

    double scale = 1; ///< The user's magnification of text and controls.
    Page page = Page::fluid;
    WorldPart world_part = WorldPart::edges;
    std::size_t edge = 0;        ///< The edge on the World page, as an index into `side_names`.
    double last_ink_fade = 0.25; ///< The rate that the switch for ink fading turns back on.
    bool touch = false;          ///< The user has a touch screen, and perhaps no mouse or keys.
    bool compact = false;        ///< The window has a dock and a drawer in place of the panel.
    Drawer drawer = Drawer::closed;
    bool panel_shown = true;
    bool all_controls = false; ///< If false, the panel shows only the main controls.
    bool help_shown = false;
    bool gallery_shown = false;
    bool menu_shown = false;
    bool export_shown = false;
    bool race_shown = false;
    bool study_shown = false;
    bool embedded = false; ///< The flow is shown alone, as a part of another web page.
};

} // namespace whorl::ui
