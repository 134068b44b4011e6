#include "scene/grids.h"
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

using Runners = std::span<const analysis::SolverHistory>;

static_assert(pressure_solvers.size() <= colors::curves.size());

ImU32 solver_color(const analysis::SolverHistory& runner) {
    return colors::curves.at(static_cast<std::size_t>(runner.solver));
}

struct RaceAxis {
    const char* label;
    double (*distance)(const analysis::ResidualSample&);
};

constexpr std::array<RaceAxis, 2> race_axes{
    {{"sweeps, iterations or cycles",
      [](const analysis::ResidualSample& lap) { return 1.0 * lap.iterations; }},
     {"time, ms", [](const analysis::ResidualSample& lap) { return lap.milliseconds; }}}};

/// Logarithmic from the shortest first lap on, and linear below so that it holds the start.
SliderRange axis_of(const RaceAxis& axis, Runners runners) {
    double least = 1e9;
    double most = 1e-3;
    for (const analysis::SolverHistory& runner : runners) {
        if (runner.samples.size() > 1) least = std::min(least, axis.distance(runner.samples[1]));
        most = std::max(most, axis.distance(runner.samples.back()));
    }
    const double decade = std::pow(10, std::floor(std::log10(std::clamp(least, 1e-3, most))));
    return {0, std::max(1.3 * most, 10 * decade), 0.7 * decade};
}

void draw_race_chart(const RaceAxis& axis, Runners runners, ImVec2 size) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::Dummy(size);
    const Chart chart{{corner.x + points(34), corner.y + points(20)},
                      {corner.x + size.x - points(8), corner.y + size.y - points(38)},
                      axis_of(axis, runners),
                      {analysis::race_tolerance / 10, 3, 1e-9}};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(chart.low, chart.high, colors::surround);
    chart.draw_decades(list);
    write_at(list, corner, 0, "residual", colors::text, Font::small);
    write_at(list, {(chart.low.x + chart.high.x) / 2, chart.high.y + points(20)}, 0.5F, axis.label,
             colors::text, Font::small);
    const ImVec2 finish = chart.to_window({0, analysis::race_tolerance});
    list.AddLine(finish, {chart.high.x, finish.y}, colors::edge);
    write_at(list, {finish.x + points(5), finish.y - points(16)}, 0, "finish", colors::muted,
             Font::small);
    for (const analysis::SolverHistory& runner : runners) {
        std::vector<Vec2> values;
        values.reserve(runner.samples.size());
        for (const analysis::ResidualSample& lap : runner.samples)
            values.emplace_back(axis.distance(lap), lap.residual);
        chart.draw_curve(list, values, solver_color(runner), points(2));
        list.AddCircleFilled(chart.to_window(values.back()), points(3.5F), solver_color(runner));
    }
}

void draw_results(Runners runners) {
    if (!ImGui::BeginTable("results", 4, ImGuiTableFlags_SizingStretchProp)) return;
    const auto cell = [](std::string_view text, ImU32 color, Font face = Font::body) {
        ImGui::TableNextColumn();
        write(text, color, face);
    };
    for (const char* heading : {"solver", "iterations", "time", "residual"})
        cell(heading, colors::muted, Font::small);
    for (const analysis::SolverHistory& runner : runners) {
        const analysis::ResidualSample& last = runner.samples.back();
        const bool finished = last.residual <= analysis::race_tolerance;
        cell(pressure_solvers.at(static_cast<std::size_t>(runner.solver)).label,
             solver_color(runner), Font::strong);
        cell(std::to_string(last.iterations), colors::text);
        cell(milliseconds(last.milliseconds), colors::text);
        cell(fmt::format("{:.1e}, {}", last.residual, finished ? "finished" : "stopped"),
             finished ? colors::text : colors::muted);
    }
    ImGui::EndTable();
}

void contents(live::LiveSession& live, const Measurements& measurements, ActionRunner actions,
              float room_height) {
    const bool running = live.awaits(live::Experiment::Kind::race);
    write("The race", colors::text, Font::title);
    same_line_from_right(points(170));
    if (button("Race again", points(100), running))
        live.request({live::Experiment::Kind::race, live.edited()});
    ImGui::SameLine();
    action_button("Race", actions, item_width(1), false, "Close");
    if (!measurements.race)
        return write(running ? "Racing…" : "The race could not be run.", colors::muted);

    const auto& runners = std::get<std::vector<analysis::SolverHistory>>(measurements.race->result);
    if (runners.front().samples.front().residual == 0)
        return write_wrapped(
            "The fluid is still, so there is nothing to solve. Stir it, and race again.");
    const Grid grid = velocity_grid(measurements.race->scene);
    const char* const side = measurements.race->side == live::Side::a ? "side A's " : "side B's ";
    write_wrapped(fmt::format("Each solver starts from zero on the pressure equation of {}step {}, "
                              "with {} × {}{} cells, on the CPU.",
                              live.comparing() ? side : "", measurements.race->step + 1,
                              grid.columns, grid.rows,
                              grid.is_3d() ? fmt::format(" × {}", grid.layers) : ""),
                  colors::muted);
    const ImVec2 size(item_width(2),
                      std::clamp(room_height - points(260), points(160), points(420)));
    draw_race_chart(race_axes[0], runners, size);
    ImGui::SameLine();
    draw_race_chart(race_axes[1], runners, size);
    draw_results(runners);
}

} // namespace

Rect race_card(live::LiveSession& live, const Measurements& measurements, const PanelState& panels,
               ActionRunner actions, const Rect& room) {
    if (!panels.race_shown) return {};
    return draw_card("Race", room, 0.5F, points(1000), [&] {
        contents(live, measurements, actions, static_cast<float>(room.size.y));
    });
}

} // namespace whorl::ui
