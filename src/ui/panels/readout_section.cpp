#include "scene/methods.h"
#include "ui/charts/chart.h"
#include "ui/panels/sections.h"
#include "ui/widgets/controls.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace whorl::ui {
namespace {

using Totals = live::MeasurementLog::Totals;

constexpr std::int64_t plotted_steps = 600;

/// Describes one of the small rolling plots at the foot of the panel.
struct Trend {
    const char* label;
    double Totals::* value;
    double min_top; ///< The plot runs from zero to this, or to its largest value.
    ImU32 color;
    std::string (*format)(double);
    const char* help;
};

constexpr Trend residual_plot{
    "Residual",
    &Totals::residual,
    1,
    colors::text,
    percent,
    "The error that is left in the Poisson equation for the pressure, relative to its right-hand "
    "side. Classic makes a fixed number of sweeps, so it leaves some by design, and the fluid is "
    "slightly compressible. Vivid and Accurate solve to the tolerance."};
constexpr Trend ink_plot{"Ink mass",
                         &Totals::ink,
                         1e-30,
                         colors::bright,
                         short_number,
                         "The total ink in the box. With the emitters and ink fading off it should "
                         "stay constant, so any drift is numerical error."};
constexpr Trend volume_plot{
    "Volume",
    &Totals::liquid,
    1e-30,
    colors::bright,
    short_number,
    "The volume that the liquid's surface encloses. Without taps, drains and open edges it should "
    "stay constant, so any drift is numerical error."};
constexpr Trend time_plot{
    "Step time",
    &Totals::step_ms,
    1e-30,
    colors::good,
    milliseconds,
    "How long the solver takes for one step on this computer, not counting the drawing."};
constexpr Trend energy_plot{"Kinetic energy",
                            &Totals::energy,
                            1e-30,
                            colors::good,
                            short_number,
                            "Half the speed squared, integrated over the box. With no emitters, "
                            "viscosity or damping, a real fluid would conserve it."};

/// Returns the axes, which both sides share. They span `plotted_steps` of the shorter time step.
Chart chart_of(const Trend& plot, const live::LiveSession& live, const Measurements& measurements,
               ImVec2 low, ImVec2 high) {
    const std::span<const Scene> scenes = live.scenes();
    const double span = plotted_steps * std::min(scenes.front().time.step, scenes.back().time.step);
    const double start = std::max(live.snapshot().readouts.time - span, 0.0);
    Chart chart{low, high, {start, start + span}, {0, plot.min_top}};
    for (const live::MeasurementLog& log : measurements.logs)
        for (const auto& [time, totals] : log.recent_totals(plotted_steps))
            chart.y.max = std::max(chart.y.max, totals.*plot.value);
    return chart;
}

void readout(const Trend& plot, const live::LiveSession& live, const Measurements& measurements,
             ImVec2 size, bool narrow) {
    const ImVec2 low = ImGui::GetCursorScreenPos();
    const ImVec2 high(low.x + size.x, low.y + size.y);
    const float pad = ImGui::GetStyle().FramePadding.x;
    const Chart chart =
        chart_of(plot, live, measurements, {low.x + pad, low.y + points(narrow ? 39 : 24)},
                 {high.x - pad, high.y - points(4)});
    ImGui::Dummy(size);
    tooltip(plot.help, fmt::format("The plot runs from 0 to {} over the last {} steps.",
                                   plot.format(chart.y.max), plotted_steps));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(low, high, colors::background, ImGui::GetStyle().FrameRounding);
    write_at(list, {low.x + pad, low.y + points(5)}, 0, plot.label, colors::muted, Font::small);
    const bool alone = measurements.logs.size() == 1;
    for (std::size_t side = 0; side < measurements.logs.size(); ++side) {
        std::vector<Vec2> values;
        for (const auto& [time, totals] : measurements.logs[side].recent_totals(plotted_steps))
            values.emplace_back(time, totals.*plot.value);
        const ImU32 color = alone ? plot.color : colors::sides[side];
        if (chart.high.y - chart.low.y > points(8))
            chart.draw_curve(list, values, color, points(1.3F), alone);
        if (values.empty() || (!alone && side != index_of(live.edited()))) continue;
        const ImVec2 at = narrow ? ImVec2(low.x + pad, low.y + points(19))
                                 : ImVec2(high.x - pad, low.y + points(4));
        write_at(list, at, narrow ? 0 : 1, plot.format(values.back().y), color, Font::strong);
    }
}

} // namespace

void readout_section(const live::LiveSession& live, const Measurements& measurements,
                     const Documents& documents, const PanelState& panels, float height) {
    const bool studying = documents.in_lesson() || panels.page == Page::lab;
    const std::array all{residual_plot, live.scene().liquid.enabled ? volume_plot : ink_plot,
                         studying ? energy_plot : time_plot};
    const auto plots = std::span(all).first(panels.all_controls || documents.in_lesson() ? 3 : 2);
    const auto count = static_cast<int>(plots.size());
    const float gap = ImGui::GetStyle().ItemSpacing.y;
    const float min_height = std::round(points(38));
    const float top = ImGui::GetCursorPosY();
    if (height - gap < min_height) return;
    // They stand side by side on the first screen, and where there is no room to stack three.
    const float usable = std::max(height - points(8), min_height + gap);
    const bool narrow = count == 2 || usable / static_cast<float>(count) - gap < min_height;
    const float rows = narrow ? 1 : static_cast<float>(count);
    const ImVec2 size(item_width(narrow ? count : 1),
                      std::floor(std::min(usable / rows - gap, points(76))));
    if (count > 2) ImGui::SetCursorPosY(top + height - rows * (size.y + gap));
    for (const Trend& plot : plots) {
        if (narrow && &plot != &plots.front()) ImGui::SameLine();
        readout(plot, live, measurements, size, narrow);
    }
    if (count == 2 && height - size.y >= points(28) &&
        !solves_to_tolerance(pressure_solver_of(live.scene())))
        write("Some residual is normal. More sweeps lower it.", colors::muted, Font::small);
}

} // namespace whorl::ui
