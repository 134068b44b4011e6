#pragma once

#include "io/files/preferences_file.h"
#include "scene/keys/parameter_tables.h"
#include "ui/state/panel_state.h"
#include "ui/tools/tool_options.h"

#include <vector>

namespace whorl::ui {

/// What a window remembers from one run to the next.
struct Preferences {
    /// Lists the keys of the preferences file, with slots that point into this object.
    [[nodiscard]] std::vector<io::Preference> keys() {
        return {{"window.size", Vector{&window, &no_depth}, {0, 32768}},
                {"window.maximised", &maximised},
                {"panel.size", &panels.scale, {PanelState::min_scale, PanelState::max_scale}},
                {"panel.shown", &panels.panel_shown},
                {"panel.all_controls", &panels.all_controls},
                {"brush.size", &brush.size, {0.1, 100}},
                {"brush.strength", &brush.strength, find_parameter<Stroke>("strength").limits},
                {"brush.amount", &brush.amount, find_parameter<Stroke>("ink").limits},
                {"brush.on_hover", &brush.on_hover},
                {"brush.color", &brush.color, {0, 1}},
                {"brush.palette", &palette, {-1, static_cast<double>(palettes().size() - 1)}}};
    }
    [[nodiscard]] std::string text() { return io::preferences_text(keys(), recent); }

    Vec2 window{0, 0}; ///< It is zero until the user has sized the window.
    Third no_depth;
    bool maximised = false;
    PanelState panels;
    BrushSettings brush;
    int palette = 0; ///< The index of the brush's palette, or −1 for none.
    io::RecentPaths recent;
};

} // namespace whorl::ui
