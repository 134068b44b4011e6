#include "ui/legend.h"
#include "ui/sections.h"
#include "ui/slider_scale.h"
#include "ui/widgets.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace whorl::ui {
namespace {

using render::View;

constexpr Range any_range{1e-9, 1e9};

constexpr ParameterInfo brightness{
    .key = "",
    .label = "Brightness",
    .unit = "×",
    .limits = any_range,
    .slider = {0.1, 20, 0.01},
    .help = "How brightly ink is shown. It changes the picture, not the ink."};
constexpr ParameterInfo divergence_range{
    .key = "",
    .label = "Full colour at",
    .limits = any_range,
    .slider = {0.01, 100, 0.001},
    .help = "The divergence that gets the strongest colour. Lower it to see smaller errors."};
constexpr ParameterInfo speed_range{
    .key = "",
    .label = "Full colour at",
    .limits = any_range,
    .slider = {0.01, 20, 0.001},
    .help = "The speed that gets the brightest colour and the longest arrow."};

/// The size that all but the largest 0.5% of the shown values stay below.
double high_value(const live::Snapshot& snapshot, View view) {
    using enum Quantity;
    const FieldView shape = snapshot.view(view == View::ink ? red : u);
    std::vector<float> sizes;
    for (int y = 0; y < shape.rows; ++y) {
        for (int x = 0; x < shape.columns; ++x) {
            const auto at = [&](Quantity quantity) { return snapshot.view(quantity)(x, y); };
            sizes.push_back(view == View::ink        ? std::max({at(red), at(green), at(blue)})
                            : view == View::velocity ? std::hypot(at(u), at(v))
                                                     : std::abs(at(divergence)));
        }
    }
    const auto rank = sizes.begin() + std::ssize(sizes) * 995 / 1000;
    std::nth_element(sizes.begin(), rank, sizes.end());
    return *rank;
}

void range_control(Workbench& bench) {
    render::Look& look = bench.look;
    const bool ink = look.view == View::ink;
    const bool speed = look.view == View::velocity;
    double& value = ink ? look.exposure : speed ? look.speed_range : look.divergence_range;
    if (button("Fit", points(44))) {
        if (const double high = high_value(bench.live.snapshot(), look.view); high > 0)
            value = std::clamp(two_digits(ink ? 3 / high : high), any_range.min, any_range.max);
    }
    tooltip("Fit the colours to what is in the box now.");
    ImGui::SameLine();
    slider(ink ? brightness : speed ? speed_range : divergence_range, value);
}

} // namespace

void view_section(Workbench& bench) {
    const float width = share_of_line(3);
    action_button("Ink", bench, width, bench.look.view == View::ink);
    ImGui::SameLine();
    action_button("Divergence", bench, width, bench.look.view == View::divergence);
    ImGui::SameLine();
    action_button("Velocity", bench, width, bench.look.view == View::velocity);

    draw_legend(*ImGui::GetWindowDrawList(), ImGui::GetCursorScreenPos(), share_of_line(1),
                bench.look);
    ImGui::Dummy({share_of_line(1), legend_height()});
    range_control(bench);
}

} // namespace whorl::ui
