#include "scene/grids.h"
#include "scene/keys/options.h"
#include "ui/action_buttons.h"
#include "ui/card.h"
#include "ui/cards.h"
#include "ui/chart.h"
#include "ui/widgets.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace whorl::ui {
namespace {

using Runners = std::span<const analysis::SolverHistory>;

static_assert(pressure_solvers.size() <= colors::curves.size());

ImU32 ink_of(const analysis::SolverHistory& runner) {
    return colors::curves.at(static_cast<std::size_t>(runner.solver));
}

struct Course {
    const char* label;
    double (*distance)(const analysis::ResidualSample&);
};

constexpr std::array<Course, 2> courses{
    {{"sweeps, iterations or cycles",
      [](const analysis::ResidualSample& lap) { return 1.0 * lap.iterations; }},
     {"time, ms", [](const analysis::ResidualSample& lap) { return lap.milliseconds; }}}};

/// Logarithmic from the shortest first lap on, and linear below so that it holds the start.
SliderRange axis_of(const Course& course, Runners runners) {
    double least = 1e9;
    double most = 1e-3;
    for (const analysis::SolverHistory& runner : runners) {
        if (runner.samples.size() > 1) least = std::min(least, course.distance(runner.samples[1]));
        most = std::max(most, course.distance(runner.samples.back()));
    }
    const double decade = std::pow(10, std::floor(std::log10(std::clamp(least, 1e-3, most))));
    return {0, std::max(1.3 * most, 10 * decade), 0.7 * decade};
}

void draw_course(const Course& course, Runners runners, ImVec2 size) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::Dummy(size);
    const Chart chart{{corner.x + points(34), corner.y + points(20)},
                      {corner.x + size.x - points(8), corner.y + size.y - points(38)},
                      axis_of(course, runners),
                      {analysis::race_tolerance / 10, 3, 1e-9}};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(chart.low, chart.high, colors::surround);
    chart.draw_decades(list);
    write_at(list, corner, 0, "residual", colors::text, Font::small);
    write_at(list, {(chart.low.x + chart.high.x) / 2, chart.high.y + points(20)}, 0.5F,
             course.label, colors::text, Font::small);
    const ImVec2 finish = chart.place({0, analysis::race_tolerance});
    list.AddLine(finish, {chart.high.x, finish.y}, colors::edge);
    write_at(list, {finish.x + points(5), finish.y - points(16)}, 0, "finish", colors::muted,
             Font::small);
    for (const analysis::SolverHistory& runner : runners) {
        std::vector<Vec2> values;
        values.reserve(runner.samples.size());
        for (const analysis::ResidualSample& lap : runner.samples)
            values.emplace_back(course.distance(lap), lap.residual);
        chart.draw_curve(list, values, ink_of(runner), points(2));
        list.AddCircleFilled(chart.place(values.back()), points(3.5F), ink_of(runner));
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
        cell(pressure_solvers.at(static_cast<std::size_t>(runner.solver)).label, ink_of(runner),
             Font::strong);
        cell(std::to_string(last.iterations), colors::text);
        cell(milliseconds(last.milliseconds), colors::text);
        cell(fmt::format("{:.1e}, {}", last.residual, finished ? "finished" : "stopped"),
             finished ? colors::text : colors::muted);
    }
    ImGui::EndTable();
}

void contents(Workbench& bench, float room_height) {
    const bool running = bench.live.awaits(live::Trial::Kind::race);
    write("The race", colors::text, Font::title);
    same_line_from_right(points(170));
    if (button("Race again", points(100), running))
        bench.live.request({live::Trial::Kind::race, bench.live.edited()});
    ImGui::SameLine();
    action_button("Race", bench, share_of_line(1), false, "Close");
    if (!bench.race)
        return write(running ? "Racing…" : "The race could not be run.", colors::muted);

    const auto& runners = std::get<std::vector<analysis::SolverHistory>>(bench.race->result);
    if (runners.front().samples.front().residual == 0)
        return write_wrapped(
            "The fluid is still, so there is nothing to solve. Stir it, and race again.");
    const Grid grid = velocity_grid(bench.race->scene);
    const char* const side = bench.race->side == live::Side::a ? "side A's " : "side B's ";
    write_wrapped(fmt::format("Each solver starts from zero on the pressure equation of {}step {}, "
                              "with {} × {}{} cells, on the CPU.",
                              bench.live.comparing() ? side : "", bench.race->step + 1,
                              grid.columns, grid.rows,
                              grid.is_3d() ? fmt::format(" × {}", grid.layers) : ""),
                  colors::muted);
    const ImVec2 size(share_of_line(2),
                      std::clamp(room_height - points(260), points(160), points(420)));
    draw_course(courses[0], runners, size);
    ImGui::SameLine();
    draw_course(courses[1], runners, size);
    draw_results(runners);
}

} // namespace

Rect race_card(Workbench& bench, const Rect& room) {
    if (!bench.race_shown) return {};
    return draw_card("Race", room, 0.5F, points(1000),
                     [&] { contents(bench, static_cast<float>(room.size.y)); });
}

} // namespace whorl::ui
