#include "ui/sections.h"
#include "ui/widgets.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

namespace whorl::ui {
namespace {

struct Plot {
    const char* label;
    double Sample::*value;
    double least_top; ///< The plot runs from zero to this, or to its largest value.
    ImU32 color;
    std::string (*spell)(double);
    const char* help;
};

double top_of(const Plot& plot, const std::deque<Sample>& history) {
    double top = plot.least_top;
    for (const Sample& sample : history) top = std::max(top, sample.*plot.value);
    return top;
}

void draw_curve(ImDrawList& list, ImVec2 low, ImVec2 high, const Plot& plot,
                const std::deque<Sample>& history) {
    const double top = std::max(top_of(plot, history), 1e-30);
    const std::int64_t first =
        std::max<std::int64_t>(history.back().step - Workbench::plotted_steps, 0);
    std::vector<ImVec2> line;
    for (const Sample& sample : history) {
        const float across = static_cast<float>(std::max<std::int64_t>(sample.step - first, 0)) /
                             Workbench::plotted_steps;
        const auto up = static_cast<float>(std::max(sample.*plot.value, 0.0) / top);
        const ImVec2 point(std::lerp(low.x, high.x, across), std::lerp(high.y, low.y, up));
        if (line.empty() || point.x - line.back().x >= points(1.5F)) line.push_back(point);
    }
    const ImU32 wash = (plot.color & ~IM_COL32_A_MASK) | IM_COL32(0, 0, 0, 36);
    for (std::size_t i = 1; i < line.size(); ++i)
        list.AddRectFilled({line[i - 1].x, (line[i - 1].y + line[i].y) / 2}, {line[i].x, high.y},
                           wash);
    list.AddPolyline(line.data(), static_cast<int>(line.size()), plot.color, 0, points(1.3F));
}

void readout(const Plot& plot, double reading, const Workbench& bench) {
    const ImVec2 low = ImGui::GetCursorScreenPos();
    // The plots grow into the height that the controls leave.
    const float spare = (ImGui::GetIO().DisplaySize.y - points(572)) / 3;
    const ImVec2 size(share_of_line(1), std::round(std::clamp(spare, points(38), points(76))));
    const ImVec2 high(low.x + size.x, low.y + size.y);
    ImGui::Dummy(size);
    tooltip(plot.help,
            fmt::format("The plot runs from 0 to {} over the last {} steps.",
                        plot.spell(top_of(plot, bench.history)), Workbench::plotted_steps));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float pad = ImGui::GetStyle().FramePadding.x;
    list.AddRectFilled(low, high, colors::surround, ImGui::GetStyle().FrameRounding);
    write_at(list, {low.x + pad, low.y + points(5)}, 0, plot.label, colors::muted, Font::small);
    write_at(list, {high.x - pad, low.y + points(4)}, 1, plot.spell(reading), plot.color,
             Font::strong);
    if (!bench.history.empty())
        draw_curve(list, {low.x + pad, low.y + points(24)}, {high.x - pad, high.y - points(4)},
                   plot, bench.history);
}

} // namespace

void readout_section(const Workbench& bench) {
    const live::Snapshot& now = bench.live.snapshot();
    readout({"Pressure equation left unsolved", &Sample::residual, 1, colors::warning,
             [](double share) { return short_number(100 * share) + "%"; },
             "How much of the pressure equation the sweeps did not solve. What is left lets the "
             "fluid pile up and thin out, as the divergence view shows."},
            now.readouts.residual, bench);
    readout({"Ink in the box", &Sample::ink, 0, colors::bright, short_number,
             "All the ink, added up. With the jets and fading off it should stay level: any drift "
             "is the solver's error."},
            now.readouts.ink, bench);
    readout({"Step time", &Sample::step_ms, 0, colors::good,
             [](double ms) { return fmt::format("{:.{}f} ms", ms, ms < 10 ? 2 : 0); },
             "How long one step of the solver takes on this computer, drawing aside."},
            now.last_step_ms, bench);
}

} // namespace whorl::ui
