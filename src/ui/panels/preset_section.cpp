#include "scene/keys/options.h"
#include "scene/keys/parameter_tables.h"
#include "scene/method_choice.h"
#include "ui/panels/sections.h"
#include "ui/widgets/action_buttons.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/setting_text.h"

#include <fmt/format.h>

namespace whorl::ui {
namespace {

void side_button(live::Side side, live::LiveSession& live, float width) {
    const bool edited = live.edited() == side;
    const ImU32 color = colors::sides[index_of(side)];
    ImGui::PushStyleColor(ImGuiCol_Text, edited ? colors::background : color);
    if (button(side == live::Side::a ? "Edit A" : "Edit B", width, edited, color)) live.edit(side);
    ImGui::PopStyleColor();

    const std::span<const Scene> scenes = live.scenes();
    std::string footnote = key_note(action_named("Edit other side"));
    for (const Parameter<Scene>* parameter : differences(scenes.front(), scenes.back()))
        footnote += '\n' + describe(*parameter, live.scene(side));
    tooltip("Settings change only this side. The tools, Clear, Reset and Undo act on both.",
            footnote);
}

void preset_buttons(live::LiveSession& live, MethodController& method, ActionRunner actions,
                    bool compares) {
    RowLayout row =
        compares ? RowLayout({presets[0].label, presets[1].label, presets[2].label, "Compare"})
                 : RowLayout(3);
    const Parameter<Scene>& preset = find_parameter<Scene>("preset");
    const std::optional<Preset> now = preset_of(live.scene());
    for (std::size_t i = 0; i < presets.size(); ++i) {
        const std::string reason =
            engine_conflict(live.scene(), {"preset", std::string(presets[i].word)});
        ImGui::BeginDisabled(!reason.empty());
        if (button(std::string(presets[i].label).c_str(), row.next(),
                   now == static_cast<Preset>(i)))
            method.choose_preset(static_cast<Preset>(i));
        ImGui::EndDisabled();
        tooltip(reason.empty() ? preset.help : reason,
                fmt::format("{}\n{} switches between Classic and Vivid.", preset.key,
                            action_named("Switch preset").shortcut.name));
    }
    if (compares) action_button("Compare", actions, row.next(), live.comparing());
}

} // namespace

void preset_section(live::LiveSession& live, MethodController& method, const ViewState& view,
                    const PanelState& panels, ActionRunner actions) {
    const bool compares = panels.all_controls || live.comparing();
    if (live.scene().liquid.enabled) { // It has only one method.
        if (compares) action_button("Compare", actions, item_width(1), live.comparing());
    } else {
        preset_buttons(live, method, actions, compares);
    }
    if (!live.comparing()) return;
    RowLayout row(3);
    for (const live::Side side : live.sides()) side_button(side, live, row.next());
    action_button("Difference", actions, row.next(), view.difference_shown);
}

} // namespace whorl::ui
