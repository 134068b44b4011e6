#include "core/parameter_tables.h"
#include "ui/sections.h"
#include "ui/widgets.h"

#include <array>

namespace whorl::ui {
namespace {

/// A scripted stroke's key, as a control of the pointer's brush.
ParameterInfo brush_info(std::string_view key) {
    ParameterInfo info = find_parameter<Stroke>(key);
    info.key = "";
    return info;
}

void color_swatch(Workbench& bench) {
    const Color now = bench.brush().color;
    if (ImGui::ColorButton("##now", {now.red, now.green, now.blue, 1},
                           ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop)) {
        bench.paint.color = now;
        bench.paint.palette.reset();
        ImGui::OpenPopup("picker");
    }
    tooltip("The brush's colour now. Click to pick one that stays.");
    if (!ImGui::BeginPopup("picker")) return;
    std::array rgb{now.red, now.green, now.blue};
    ImGui::SetNextItemWidth(points(220));
    if (ImGui::ColorPicker3("##color", rgb.data(),
                            ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_DisplayHex |
                                ImGuiColorEditFlags_NoSmallPreview | ImGuiColorEditFlags_NoOptions))
        bench.paint.color = {rgb[0], rgb[1], rgb[2]};
    ImGui::EndPopup();
}

void palette_list(Paint& paint) {
    constexpr const char* single = "One colour";
    ImGui::SetNextItemWidth(share_of_line(1));
    if (!ImGui::BeginCombo("##palette", paint.palette ? palettes()[*paint.palette].name : single)) {
        tooltip("The colours that the brush slowly cycles through.");
        return;
    }
    for (std::size_t i = 0; i < palettes().size(); ++i)
        if (ImGui::Selectable(palettes()[i].name, paint.palette == i)) paint.palette = i;
    if (ImGui::Selectable(single, !paint.palette)) paint.palette.reset();
    ImGui::EndCombo();
}

} // namespace

void brush_section(Workbench& bench) {
    Paint& paint = bench.paint;
    color_swatch(bench);
    ImGui::SameLine();
    palette_list(paint);
    slider({.key = "",
            .label = "Size",
            .unit = "%",
            .limits = {0.1, 100},
            .slider = {Paint::smallest, Paint::largest, 0.5},
            .help = "The brush's radius, as a share of the box's height. [ and ] change it too."},
           paint.size);
    slider(brush_info("strength"), paint.strength);
    slider(brush_info("ink"), paint.amount);
    bool dry = !paint.inks;
    toggle({.key = "",
            .label = "Stir without ink",
            .help = "Move the fluid and add nothing to it. A drag with the right button always "
                    "does this."},
           dry);
    paint.inks = !dry;
    toggle({.key = "",
            .label = "Stir on hover",
            .help = "Stir whenever the pointer moves over the box, with no button held."},
           paint.on_hover);
}

} // namespace whorl::ui
