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
    const char* help;
};

void draw_curve(ImDrawList& list, ImVec2 low, ImVec2 high, const Plot& plot,
                const std::deque<Sample>& history) {
    double top = plot.least_top;
    for (const Sample& sample : history) top = std::max(top, sample.*plot.value);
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

void readout(const Plot& plot, const std::string& reading, const Workbench& bench) {
    const ImVec2 low = ImGui::GetCursorScreenPos();
    // The plots grow into the height that the controls leave.
    const float spare = (ImGui::GetIO().DisplaySize.y - points(560)) / 3;
    const ImVec2 size(share_of_line(1), std::round(std::clamp(spare, points(42), points(76))));
    const ImVec2 high(low.x + size.x, low.y + size.y);
    ImGui::Dummy(size);
    tooltip(plot.help, fmt::format("The plot starts at zero and shows the last {} steps.",
                                   Workbench::plotted_steps));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float pad = ImGui::GetStyle().FramePadding.x;
    list.AddRectFilled(low, high, colors::surround, ImGui::GetStyle().FrameRounding);
    write_at(list, {low.x + pad, low.y + points(5)}, 0, plot.label, colors::muted, Font::small);
    write_at(list, {high.x - pad, low.y + points(4)}, 1, reading, plot.color, Font::strong);
    if (!bench.history.empty())
        draw_curve(list, {low.x + pad, low.y + points(22)}, {high.x - pad, high.y - points(4)},
                   plot, bench.history);
}

} // namespace

void readout_section(const Workbench& bench) {
    const live::Snapshot& now = bench.live.snapshot();
    readout({"Pressure equation left unsolved", &Sample::residual, 1, colors::warning,
             "How much of the pressure equation the sweeps did not solve. What is left lets the "
             "fluid pile up and thin out, as the divergence view shows."},
            short_number(100 * now.readouts.residual) + "%", bench);
    readout({"Ink in the box", &Sample::ink, 1e-30, colors::bright,
             "All the ink, added up. With the jets and fading off it should stay level: any drift "
             "is the solver's error."},
            short_number(now.readouts.ink), bench);
    readout({"Step time", &Sample::step_ms, 1e-30, colors::good,
             "How long one step of the solver takes on this computer, drawing aside."},
            fmt::format("{:.{}f} ms", now.last_step_ms, now.last_step_ms < 10 ? 2 : 0), bench);
}

} // namespace whorl::ui
