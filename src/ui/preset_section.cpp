#include "scene/keys/options.h"
#include "scene/keys/parameter_tables.h"
#include "scene/preset.h"
#include "ui/action_buttons.h"
#include "ui/sections.h"
#include "ui/settings.h"
#include "ui/widgets.h"

#include <fmt/format.h>

namespace whorl::ui {
namespace {

void side_button(live::Side side, Workbench& bench, float width) {
    const bool edited = bench.live.edited() == side;
    const ImU32 color = colors::sides[index_of(side)];
    ImGui::PushStyleColor(ImGuiCol_Text, edited ? colors::surround : color);
    if (button(side == live::Side::a ? "Edit A" : "Edit B", width, edited, color))
        bench.live.edit(side);
    ImGui::PopStyleColor();

    const std::span<const Scene> scenes = bench.live.scenes();
    std::string footnote = fmt::format("Key: {}", action_named("Other side").key_name);
    for (const Parameter<Scene>* parameter : differences(scenes.front(), scenes.back()))
        footnote += '\n' + describe(*parameter, bench.live.scene(side));
    tooltip("The panel changes this side alone. The tools, Clear, Reset and Undo go to both.",
            footnote);
}

} // namespace

void preset_section(Workbench& bench) {
    const float width = share_of_line(3);
    const bool compares = bench.all_controls || bench.live.comparing();
    const auto labels = std::to_array<std::string_view>(
        {presets[0].label, presets[1].label, presets[2].label, "Compare"});
    const std::vector<float> widths = compares ? widths_for(labels) : std::vector(3, width);
    const Parameter<Scene>& preset = find_parameter<Scene>("preset");
    const std::optional<Preset> now = preset_of(bench.live.scene());
    for (std::size_t i = 0; i < presets.size(); ++i) {
        if (i > 0) ImGui::SameLine();
        const std::string objection =
            engine_objection(bench.live.scene(), {"preset", std::string(presets[i].word)});
        ImGui::BeginDisabled(!objection.empty());
        if (button(std::string(presets[i].label).c_str(), widths[i], now == static_cast<Preset>(i)))
            bench.choose_preset(static_cast<Preset>(i));
        ImGui::EndDisabled();
        tooltip(objection.empty() ? preset.help : objection,
                fmt::format("{}\n{} switches between Classic and Vivid.", preset.key,
                            action_named("Preset").key_name));
    }
    if (!compares) return;
    ImGui::SameLine();
    action_button("Compare", bench, widths.back(), bench.live.comparing());
    if (!bench.live.comparing()) return;
    for (const live::Side side : {live::Side::a, live::Side::b}) {
        side_button(side, bench, width);
        ImGui::SameLine();
    }
    action_button("Difference", bench, width, bench.difference_shown);
}

} // namespace whorl::ui
