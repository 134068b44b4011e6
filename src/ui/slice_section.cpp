#include "render/display_keys.h"
#include "scene/dimensions.h"
#include "ui/action_buttons.h"
#include "ui/navigation.h"
#include "ui/sections.h"
#include "ui/widgets.h"

#include <fmt/format.h>

namespace whorl::ui {

void slice_section(Workbench& bench) {
    if (!is_3d(bench.live.scene())) return;
    render::DisplaySettings& look = bench.look;
    const float face_on = points(70);
    const float axis = ImGui::GetFrameHeight();
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    slider(render::display_parameter("slice.at"), look.slice_at, false,
           share_of_line(1) - face_on - 3 * axis - 2 * gap - points(4));
    static constexpr std::array names{"X", "Y", "Z"};
    for (std::size_t i = 0; i < names.size(); ++i) {
        ImGui::SameLine(0, i == 0 ? gap : points(2));
        if (button(names[i], axis, look.slice_axis == static_cast<render::Axis>(i)))
            choose_slice_axis(bench, static_cast<render::Axis>(i));
        tooltip(fmt::format("Lay the slice across the {} axis.", "xyz"[i]),
                fmt::format("Key: {}", action_named("Slice axis").key_name));
    }
    ImGui::SameLine();
    action_button("Face on", bench, share_of_line(1), !look.orbits());
}

} // namespace whorl::ui
