#include "render/color_map.h"
#include "render/display_keys.h"
#include "render/flow.h"
#include "scene/dimensions.h"
#include "scene/keys/options.h"
#include "ui/panels/sections.h"
#include "ui/widgets/action_buttons.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/legend.h"
#include "ui/widgets/numbers.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace whorl::ui {
namespace {

/// These have a button each. The others share a list.
constexpr std::size_t first_views = 3;

ParameterInfo range_info(const render::DisplaySettings& look) {
    ParameterInfo info = render::display_parameter(color_map(look).range);
    // It shares its line with the gradient's.
    if (look.view == View::hodge && look.part != render::HodgePart::gradient) info.label = "Speed";
    return info;
}

/// The size that all but the largest 0.5% stay below.
double high_among(std::vector<float> sizes) {
    const auto rank = sizes.begin() + std::ssize(sizes) * 995 / 1000;
    std::nth_element(sizes.begin(), rank, sizes.end());
    return sizes.empty() ? 0 : *rank;
}

/// Smoke fills little of a box, so only the cells that have some count.
double high_smoke(const live::Snapshot& snapshot) {
    const std::array ink{snapshot.volume(0), snapshot.volume(1), snapshot.volume(2)};
    std::vector<float> sizes;
    for (int z = 0; z < ink[0].layers; ++z)
        for (int y = 0; y < ink[0].rows; ++y)
            for (int x = 0; x < ink[0].columns; ++x)
                sizes.push_back(std::max(
                    {ink[0].layer(z)(x, y), ink[1].layer(z)(x, y), ink[2].layer(z)(x, y)}));
    const float faint = sizes.empty() ? 0 : 1e-3F * std::ranges::max(sizes);
    std::erase_if(sizes, [&](float size) { return size <= faint; });
    return high_among(std::move(sizes));
}

/// Of the shown values.
double high_value(const live::Snapshot& snapshot, const render::DisplaySettings& look) {
    if (snapshot.plane && look.shows_smoke()) return high_smoke(snapshot);
    const std::vector<Quantity> fields = coloured_fields(look);
    if (!snapshot.holds_values(fields)) return 0;
    const FieldView shape = snapshot.view(fields.front());
    const auto middle = static_cast<float>(middle_of(look));
    std::vector<float> sizes(static_cast<std::size_t>(shape.columns) * shape.rows);
    for (const Quantity quantity : fields) {
        auto size = sizes.begin();
        for (int y = 0; y < shape.rows; ++y) {
            for (const float value : snapshot.view(quantity).row(y)) {
                *size = look.view == View::ink ? std::max(*size, value)
                                               : std::hypot(*size, value - middle);
                ++size;
            }
        }
    }
    return high_among(std::move(sizes));
}

void range_controls(const live::LiveSession& live, ViewState& view) {
    std::vector<render::DisplaySettings> scales{view.look};
    if (view.look.view == View::hodge)
        scales.push_back({.view = View::hodge, .part = render::HodgePart::gradient});
    // From a graphics card, the values come a frame after they are asked for.
    view.fitting = button("Fit", points(44)) || view.fitting;
    const bool fit = view.fitting && live.snapshot().holds_values(coloured_fields(view.look));
    view.fitting = view.fitting && !fit;
    tooltip("Fit the colours to what is shown now.");
    auto left = static_cast<int>(scales.size());
    for (const render::DisplaySettings& look : scales) {
        const ParameterInfo info = range_info(look);
        double& value = view.look.*color_map(look).range;
        if (const double high = fit ? high_value(live.snapshot(), look) : 0; high > 0)
            value = std::clamp(two_digits(look.view == View::ink ? 3 / high : high),
                               info.limits.min, info.limits.max);
        ImGui::SameLine();
        slider(info, value, false, item_width(left--));
    }
}

void view_list(const ViewState& view, ActionRunner actions) {
    const auto shown = static_cast<std::size_t>(view.look.view);
    const bool lit = shown >= first_views;
    if (!begin_list("##view", lit ? views[shown].label : "Others", "", item_width(1), lit))
        return tooltip(lit ? action_named(views[shown].label).help : "Six more views.");
    for (std::size_t i = first_views; i < views.size(); ++i) {
        const Action& action = action_named(views[i].label);
        if (list_item(static_cast<int>(i), action.name, i == shown, action.shortcut.name))
            actions.perform(action);
        tooltip(action.help);
    }
    ImGui::EndCombo();
}

} // namespace

void view_section(const live::LiveSession& live, ViewState& view, const PanelState& panels,
                  ActionRunner actions) {
    const std::vector<float> widths = widths_for(std::to_array<std::string_view>(
        {views[0].label, views[1].label, views[2].label, "Temperature     "}));
    for (std::size_t i = 0; i < first_views; ++i) {
        action_button(views[i].label, actions, widths[i], view.look.view == static_cast<View>(i));
        ImGui::SameLine();
    }
    view_list(view, actions);
    if (!panels.all_controls && view.look.view == View::ink) return;
    draw_legend(*ImGui::GetWindowDrawList(), ImGui::GetCursorScreenPos(), item_width(1), view.look);
    ImGui::Dummy({item_width(1), points(legend_height)});
    range_controls(live, view);
}

void slice_section(const live::LiveSession& live, ViewState& view, ActionRunner actions) {
    if (!is_3d(live.scene())) return;
    render::DisplaySettings& look = view.look;
    const float face_on = points(70);
    const float axis = ImGui::GetFrameHeight();
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    slider(render::display_parameter("slice.at"), look.slice_at, false,
           item_width(1) - face_on - 3 * axis - 2 * gap - points(4));
    static constexpr std::array names{"X", "Y", "Z"};
    for (std::size_t i = 0; i < names.size(); ++i) {
        ImGui::SameLine(0, i == 0 ? gap : points(2));
        if (button(names[i], axis, look.slice_axis == static_cast<render::Axis>(i)))
            view.choose_slice_axis(static_cast<render::Axis>(i));
        tooltip(fmt::format("Lay the slice across the {} axis.", "xyz"[i]),
                fmt::format("Key: {}", action_named("Slice axis").shortcut.name));
    }
    ImGui::SameLine();
    action_button("Face on", actions, item_width(1), !look.orbits());
}

} // namespace whorl::ui
