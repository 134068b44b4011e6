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

/// This many views have a button each. The others share a list.
constexpr std::size_t first_views = 3;

/// Returns the 99.5th percentile.
double high_percentile(std::vector<float> magnitudes) {
    const auto rank = magnitudes.begin() + std::ssize(magnitudes) * 995 / 1000;
    std::nth_element(magnitudes.begin(), rank, magnitudes.end());
    return magnitudes.empty() ? 0 : *rank;
}

/// Returns that percentile of 3D smoke. It fills little of the box, so empty cells do not count.
double high_smoke(const live::Snapshot& snapshot) {
    const std::array ink{snapshot.volume(Quantity::red), snapshot.volume(Quantity::green),
                         snapshot.volume(Quantity::blue)};
    std::vector<float> magnitudes;
    for (int z = 0; z < ink[0].layers; ++z)
        for (int y = 0; y < ink[0].rows; ++y)
            for (int x = 0; x < ink[0].columns; ++x)
                magnitudes.push_back(std::max(
                    {ink[0].layer(z)(x, y), ink[1].layer(z)(x, y), ink[2].layer(z)(x, y)}));
    const float faint = magnitudes.empty() ? 0 : 1e-3F * std::ranges::max(magnitudes);
    std::erase_if(magnitudes, [&](float size) { return size <= faint; });
    return high_percentile(std::move(magnitudes));
}

/// Returns the magnitude that the colour range is fitted to, or 0 if the values have not arrived.
double high_value(const live::Snapshot& snapshot, const render::DisplaySettings& look) {
    if (snapshot.plane && look.shows_smoke()) return high_smoke(snapshot);
    const std::vector<Quantity> fields = coloured_fields(look);
    if (!snapshot.holds_values(fields)) return 0;
    const FieldView shape = snapshot.view(fields.front());
    const auto middle = static_cast<float>(middle_of(look));
    std::vector<float> magnitudes(static_cast<std::size_t>(shape.columns) * shape.rows);
    for (const Quantity quantity : fields) {
        auto size = magnitudes.begin();
        for (int y = 0; y < shape.rows; ++y) {
            for (const float value : snapshot.view(quantity).row(y)) {
                *size = look.view == View::ink ? std::max(*size, value)
                                               : std::hypot(*size, value - middle);
                ++size;
            }
        }
    }
    return high_percentile(std::move(magnitudes));
}

void range_controls(const live::LiveSession& live, ViewState& view) {
    std::vector<render::DisplaySettings> scales{view.look};
    if (view.look.view == View::hodge)
        scales.push_back({.view = View::hodge, .part = render::HodgePart::gradient});
    // From a graphics card, the values come a frame after they are asked for.
    view.fitting = button("Fit", points(44)) || view.fitting;
    const bool fit = view.fitting && live.snapshot().holds_values(coloured_fields(view.look));
    view.fitting = view.fitting && !fit;
    tooltip("Fit the colour range to the values that are shown now.");
    auto left = static_cast<int>(scales.size());
    for (const render::DisplaySettings& look : scales) {
        ParameterInfo info = render::display_parameter(color_map(look).range);
        if (scales.size() > 1 && &look == &scales.front()) info.label = "Speed";
        double& value = view.look.*color_map(look).range;
        if (const double high = fit ? high_value(live.snapshot(), look) : 0; high > 0)
            value = std::clamp(two_digits(look.view == View::ink ? 3 / high : high),
                               info.limits.min, info.limits.max);
        ImGui::SameLine();
        slider(info, value, false, item_width(left--));
    }
}

void style_buttons(Style chosen, ActionRunner actions) {
    const Action& action = action_named("Glow or dye");
    RowLayout row(2);
    for (const Style style : {Style::glow, Style::dye}) {
        if (button(std::string(styles.at(static_cast<std::size_t>(style)).label).c_str(),
                   row.next(), style == chosen) &&
            style != chosen)
            actions.perform(action);
        tooltip(find_parameter<Scene>("show.style").help, key_note(action));
    }
}

void view_list(const Scene& scene, const ViewState& view, ActionRunner actions, float width) {
    const auto shown = static_cast<std::size_t>(view.look.view);
    const bool highlighted = shown >= first_views;
    if (!begin_list("##view", highlighted ? views[shown].label : "More views", "", width,
                    highlighted))
        return tooltip(highlighted ? action_named(views[shown].label).help
                                   : "Pressure, vorticity, residual, streaks, Hodge decomposition, "
                                     "temperature, and statistics in time.");
    for (std::size_t i = first_views; i < views.size(); ++i) {
        const Action& action = action_named(views[i].label);
        if (list_item(static_cast<int>(i), action.name, i == shown, key_name(action),
                      why_unavailable(action, scene)))
            actions.perform(action);
        tooltip(action.help);
    }
    ImGui::EndCombo();
}

} // namespace

void view_section(const live::LiveSession& live, ViewState& view, const PanelState& panels,
                  ActionRunner actions) {
    RowLayout row({views[0].label, views[1].label, views[2].label, "Temperature     "});
    for (std::size_t i = 0; i < first_views; ++i)
        action_button(views[i].label, actions, row.next(), view.look.view == static_cast<View>(i));
    view_list(live.scene(), view, actions, row.next());
    if (view.look.view == View::ink && !live.scene().liquid.enabled)
        style_buttons(live.scene().show.style, actions);
    if (view.look.view == View::ink && !panels.all_controls) return;
    if (view.look.view != View::ink || live.scene().show.style == Style::glow) {
        draw_legend(*ImGui::GetWindowDrawList(), ImGui::GetCursorScreenPos(), item_width(1),
                    view.look);
        ImGui::Dummy({item_width(1), points(legend_height)});
    }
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
        tooltip(fmt::format("Cut the slice across the {} axis.", "xyz"[i]),
                key_note(action_named("Slice axis")));
    }
    ImGui::SameLine();
    action_button("Face on", actions, item_width(1), !look.orbits());
}

} // namespace whorl::ui
