#include "scene/dimensions.h"
#include "scene/keys/options.h"
#include "ui/charts/chart.h"
#include "ui/panels/cards.h"
#include "ui/widgets/action_buttons.h"
#include "ui/widgets/card.h"
#include "ui/widgets/controls.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace whorl::ui {
namespace {

using Histories = std::span<const analysis::SolverHistory>;

static_assert(pressure_solvers.size() <= colors::curves.size());

ImU32 solver_color(const analysis::SolverHistory& history) {
    return colors::curves.at(static_cast<std::size_t>(history.solver));
}

struct RaceAxis {
    const char* label;
    double (*coordinate)(const analysis::ResidualSample&);
};

constexpr std::array<RaceAxis, 2> race_axes{
    {{"sweeps, iterations or cycles",
      [](const analysis::ResidualSample& sample) { return 1.0 * sample.iterations; }},
     {"time, ms", [](const analysis::ResidualSample& sample) { return sample.milliseconds; }}}};

/// Returns a scale that is logarithmic from the shortest first iteration on, and linear down to
/// zero.
SliderRange axis_of(const RaceAxis& axis, Histories histories) {
    double shortest = 1e9;
    double longest = 1e-3;
    for (const analysis::SolverHistory& history : histories) {
        if (history.samples.size() > 1)
            shortest = std::min(shortest, axis.coordinate(history.samples[1]));
        longest = std::max(longest, axis.coordinate(history.samples.back()));
    }
    const double decade = std::pow(10, std::floor(std::log10(std::clamp(shortest, 1e-3, longest))));
    return {0, std::max(1.3 * longest, 10 * decade), 0.7 * decade};
}

void draw_race_chart(const RaceAxis& axis, Histories histories, ImVec2 size) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::Dummy(size);
    const Chart chart{{corner.x + points(64), corner.y + points(10)},
                      {corner.x + size.x - points(8), corner.y + size.y - points(38)},
                      axis_of(axis, histories),
                      {analysis::race_tolerance / 10, 3, 1e-9}};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    chart.draw_axes(list, axis.label, "residual");
    const ImVec2 goal = chart.to_window({0, analysis::race_tolerance});
    list.AddLine(goal, {chart.high.x, goal.y}, colors::border);
    write_at(list, {goal.x + points(5), goal.y - points(16)}, 0, "tolerance", colors::muted,
             Font::small);
    for (const analysis::SolverHistory& history : histories) {
        std::vector<Vec2> values;
        values.reserve(history.samples.size());
        for (const analysis::ResidualSample& sample : history.samples)
            values.emplace_back(axis.coordinate(sample), sample.residual);
        chart.draw_curve(list, values, solver_color(history), points(2));
        list.AddCircleFilled(chart.to_window(values.back()), points(3.5F), solver_color(history));
    }
}

void draw_results(Histories histories, bool is_narrow) {
    if (!ImGui::BeginTable("results", 4, ImGuiTableFlags_SizingStretchProp)) return;
    const auto cell = [&](std::string_view text, ImU32 color, Font face = Font::body) {
        ImGui::TableNextColumn();
        write(text, color, is_narrow ? Font::small : face);
    };
    for (const char* heading : {"solver", is_narrow ? "count" : "iterations", "time", "residual"})
        cell(heading, colors::muted, Font::small);
    for (const analysis::SolverHistory& history : histories) {
        const analysis::ResidualSample& last = history.samples.back();
        const bool converged = last.residual <= analysis::race_tolerance;
        cell(pressure_solvers.at(static_cast<std::size_t>(history.solver)).label,
             solver_color(history), Font::strong);
        cell(std::to_string(last.iterations), colors::text);
        cell(milliseconds(last.milliseconds), colors::text);
        const char* const verdict = is_narrow ? "" : converged ? ", converged" : ", not converged";
        cell(fmt::format("{:.1e}{}", last.residual, verdict),
             converged ? colors::text : colors::muted);
    }
    ImGui::EndTable();
}

void contents(live::LiveSession& live, const Measurements& measurements, ActionRunner actions,
              float room_height) {
    const bool running = live.awaits(live::Experiment::Kind::race);
    const bool is_narrow = item_width(1) < points(440);
    if (is_narrow) ImGui::AlignTextToFramePadding();
    is_narrow ? write("Solver race", colors::text, Font::strong)
              : write("Pressure solver race", colors::text, Font::title);
    same_line_from_right(points(170));
    if (button("Race again", points(100), running))
        live.request({live::Experiment::Kind::race, live.edited()});
    ImGui::SameLine();
    action_button("Race the solvers", actions, item_width(1), false, "Close");
    if (!measurements.race)
        return write(running ? "Racing…" : "The race could not be run.", colors::muted);

    const auto& histories =
        std::get<std::vector<analysis::SolverHistory>>(measurements.race->result);
    if (histories.front().samples.front().residual == 0)
        return write_wrapped(
            "The fluid is still, so there is nothing to solve. Stir it, and race again.");
    const Grid grid = velocity_grid(measurements.race->scene);
    const char* const side = measurements.race->side == live::Side::a ? "side A's " : "side B's ";
    write_wrapped(fmt::format("Each solver starts from zero on the Poisson equation of {}step {}, "
                              "with {} × {}{} cells, on the CPU.",
                              live.comparing() ? side : "", measurements.race->step + 1,
                              grid.columns, grid.rows,
                              grid.is_3d() ? fmt::format(" × {}", grid.layers) : ""),
                  colors::muted);
    const float height = (room_height - points(260)) / (is_narrow ? 2.5F : 1);
    const ImVec2 size(item_width(is_narrow ? 1 : 2), std::clamp(height, points(160), points(420)));
    draw_race_chart(race_axes[0], histories, size);
    if (!is_narrow) ImGui::SameLine();
    draw_race_chart(race_axes[1], histories, size);
    draw_results(histories, is_narrow);
}

} // namespace

Rect race_card(live::LiveSession& live, const Measurements& measurements, const PanelState& panels,
               ActionRunner actions, const Rect& room) {
    if (!panels.race_shown) return {};
    const auto height = static_cast<float>(room.size.y);
    return draw_card("Race", room, 0.5F, points(1000),
                     [&] { contents(live, measurements, actions, height); });
}

} // namespace whorl::ui
