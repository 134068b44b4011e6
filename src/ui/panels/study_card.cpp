#include "ui/charts/chart.h"
#include "ui/charts/study_report.h"
#include "ui/panels/cards.h"
#include "ui/state/study_state.h"
#include "ui/widgets/action_buttons.h"
#include "ui/widgets/card.h"
#include "ui/widgets/controls.h"

#include <fmt/format.h>

#include <algorithm>

namespace whorl::ui {
namespace {

void sweep_form(StudyState& study) {
    if (begin_list("##swept", "Key", study.swept.label, item_width(2))) {
        int id = 0;
        for (const SweptKey& key : study.keys())
            if (list_item(id++, key.label, key.key == study.swept.key)) study.choose(key);
        ImGui::EndCombo();
    }
    tooltip("The number that changes from run to run.");
    ImGui::SameLine();
    slider(number_key("", "Runs", {"", {2, 100}}, {2, 16}, "The number of values, evenly spaced."),
           study.runs, true);
    const NumberKind kind{"", study.swept.limits};
    slider(number_key("", "From", kind, study.swept.slider, "The first value."), study.range.min,
           study.swept.is_whole, item_width(2));
    ImGui::SameLine();
    slider(number_key("", "To", kind, study.swept.slider, "The last value."), study.range.max,
           study.swept.is_whole);
}

void study_form(StudyState& study, Requests& requests) {
    RowLayout kinds(2);
    if (button("Refine the grid", kinds.next(), study.refines)) study.refines = true;
    tooltip("Run on this grid and on two finer ones, and extrapolate to a cell size of zero.");
    if (button("Sweep a key", kinds.next(), !study.refines)) study.refines = false;
    tooltip("Run once for each of several values.");
    if (!study.refines) sweep_form(study);
    slider(number_key("", "Length of a run", {"s", {1e-6, 1e6}}, {1, 200, 1},
                      "Each run starts from time zero, and its last 40% is averaged."),
           study.until, false, item_width(2));
    ImGui::SameLine();
    const analysis::Study* const current = study.current();
    const bool is_running = current && !current->is_done();
    const std::string label =
        is_running ? fmt::format("Stop, at {:.0f}%###run", 100 * current->progress()) : "Run###run";
    const bool has_results = current != nullptr;
    if (button(label.c_str(), item_width(2), true)) is_running ? study.stop() : study.start();
    ImGui::SameLine();
    ImGui::BeginDisabled(!has_results);
    if (button("Save CSV and plot", item_width(1))) requests.study = true;
    ImGui::EndDisabled();
}

/// A click on a readout's heading plots that one.
void study_results(StudyState& study, float plot_height) {
    const analysis::StudyPlan& plan = study.current()->plan();
    const std::vector<analysis::RunResult> results = study.current()->results();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::Dummy({item_width(1), plot_height});
    draw_plot(study_plot(plan, results, study.plotted), corner, ImGui::GetItemRectMax());
    auto rows = study_summary(plan, results);
    for (std::string& heading : rows[0]) heading = study_label(heading);
    if (!ImGui::BeginTable("study", static_cast<int>(rows[0].size()),
                           ImGuiTableFlags_SizingStretchSame))
        return;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (std::size_t column = 0; column < rows[row].size(); ++column) {
            ImGui::TableNextColumn();
            if (row == 0) ImGui::AlignTextToFramePadding();
            if (row > 0 || column == 0 || column > plan.readouts.size())
                write_wrapped(rows[row][column], row == 0                        ? colors::muted
                                                 : column > plan.readouts.size() ? colors::warning
                                                 : row > results.size()          ? colors::good
                                                                                 : colors::text);
            else if (const std::string& name = rows[0][column];
                     button(name.c_str(), item_width(1), study.plotted == column - 1, colors::fill))
                study.plotted = column - 1;
        }
    }
    ImGui::EndTable();
    const auto failed = std::ranges::find_if(
        results, [](const analysis::RunResult& one) { return !one.error.empty(); });
    if (failed != results.end())
        write_wrapped(sentence(failed->error), colors::warning, Font::small);
}

} // namespace

Rect study_card(StudyState& study, const PanelState& panels, Requests& requests,
                ActionRunner actions, const Rect& room) {
    if (!panels.study_shown) return {};
    return draw_card("Study", room, 0.5F, points(720), [&] {
        write("Study", colors::text, Font::title);
        same_line_from_right(points(70));
        action_button("Study", actions, item_width(1), false, "Close");
        study_form(study, requests);
        if (study.current())
            study_results(study, std::clamp(static_cast<float>(room.size.y) - points(460),
                                            points(170), points(340)));
    });
}

} // namespace whorl::ui
