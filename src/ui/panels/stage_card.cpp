#include "scene/methods.h"
#include "ui/panels/cards.h"
#include "ui/widgets/action_buttons.h"
#include "ui/widgets/card.h"
#include "ui/widgets/controls.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace whorl::ui {
namespace {

struct StageWords {
    const char* name;
    const char* does;
};

/// In the order of `Stage`.
constexpr auto stages = std::to_array<StageWords>({
    {"Forces", "the jets push and pour, bodies move, and confinement spins up the swirls."},
    {"Diffuse", "viscosity smooths the velocity."},
    {"Advect", "the flow carries itself along, and so picks up divergence."},
    {"Solve", "look for the pressure that cancels the divergence. The residual is what is left."},
    {"Correct", "take the pressure's gradient out of the velocity."},
    {"Carry", "the corrected flow carries the ink and the heat."},
});

/// Stages that are done are filled, the next is lit, and one that will be skipped is dim.
void pipeline(const live::LiveSession& live, const ViewState& view) {
    const std::span<const Scene> scenes = live.scenes();
    const bool viscous = scenes.front().fluid.viscosity > 0 || scenes.back().fluid.viscosity > 0;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float pitch = item_width(1) / stages.size();
    const float height = ImGui::GetFrameHeight();
    const float tip = points(8);
    ImGui::Dummy({item_width(1), height});
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (std::size_t i = 0; i < stages.size(); ++i) {
        const auto stage = static_cast<Stage>(i);
        const bool skipped = stage == Stage::diffuse && !viscous;
        const bool next = stage == view.next_stage();
        const bool done = stage < view.next_stage() && !skipped;
        const float left = corner.x + pitch * static_cast<float>(i);
        const float right = left + pitch - tip - points(3);
        const std::array<ImVec2, 5> arrow{{{left, corner.y},
                                           {right, corner.y},
                                           {right + tip, corner.y + height / 2},
                                           {right, corner.y + height},
                                           {left, corner.y + height}}};
        list.AddConvexPolyFilled(arrow.data(), arrow.size(),
                                 next   ? colors::accent
                                 : done ? colors::done
                                        : colors::well);
        write_at(list, {(left + right) / 2, corner.y + ImGui::GetStyle().FramePadding.y}, 0.5F,
                 stages[i].name, skipped ? colors::edge : colors::text,
                 next ? Font::strong : Font::body);
    }
}

std::string solve_progress(const live::Snapshot& snapshot, const Scene& scene) {
    const Readouts& now = snapshot.readouts;
    if (snapshot.next_stage < Stage::solve)
        return fmt::format("Divergence {} /s", short_number(now.divergence));
    const PressureSolver solver = scene.pressure.solver;
    const std::string count =
        solves_to_tolerance(solver)
            ? fmt::format("{} {}", solver == PressureSolver::cg ? "Iteration" : "Cycle",
                          now.iterations)
            : fmt::format("Sweep {} of {}", now.iterations, scene.pressure.sweeps);
    const bool chequered = solver == PressureSolver::gauss_seidel && now.iterations > 0 &&
                           snapshot.next_stage == Stage::solve;
    return fmt::format("{}, residual {}{}", count, percent(now.residual),
                       chequered ? ", all on one colour of cells" : "");
}

std::string progress(const live::LiveSession& live, live::Side side) {
    const live::Snapshot& snapshot = live.snapshot(side);
    const Scene& scene = live.scene(side);
    std::string text = solve_progress(snapshot, scene);
    if (!has_substeps(scene) || snapshot.next_stage == Stage::forces) return text;
    const int done = live.snapshots().substeps_done.at(index_of(side));
    if (snapshot.next_stage == Stage::carry)
        return fmt::format("Substeps done: {}.  {}", done, text);
    return fmt::format("Substep {}.  {}", done + 1, text);
}

void contents(const live::LiveSession& live, const ViewState& view, ActionRunner actions) {
    const Stage stage = view.next_stage();
    pipeline(live, view);
    write("Next:", colors::muted);
    ImGui::SameLine();
    write_wrapped(stages.at(static_cast<std::size_t>(stage)).does);
    if (std::any_of(live.scenes().begin(), live.scenes().end(), has_substeps))
        write_wrapped(
            "Diffuse to Correct come round once for each substep, then Carry ends the step.",
            colors::muted, Font::small);

    if (live.snapshots().sides.size() == 1) {
        write(progress(live, live::Side::a), colors::warning, Font::strong);
    } else {
        write("A   " + progress(live, live::Side::a), colors::sides[0], Font::strong);
        ImGui::SameLine(ImGui::GetWindowWidth() / 2);
        write("B   " + progress(live, live::Side::b), colors::sides[1], Font::strong);
    }

    const bool solving = stage == Stage::solve;
    const float width = item_width(4);
    action_button("Step inside", actions, width, false,
                  solving ? "Next sweep (N)###next" : "Next stage (N)###next");
    ImGui::SameLine();
    ImGui::BeginDisabled(!solving);
    action_button("Finish stage", actions, width, false, "Finish the solve (F)");
    ImGui::EndDisabled();
    ImGui::SameLine();
    action_button("Step", actions, width, false, "Finish the step (.)");
    ImGui::SameLine();
    action_button("Pause", actions, width, false, "Resume (Space)");
}

} // namespace

Rect stage_card(const live::LiveSession& live, const ViewState& view, ActionRunner actions,
                const Rect& room) {
    if (!view.stepping_inside) return {};
    return draw_banner("Stages", room, 1, [&] { contents(live, view, actions); });
}

} // namespace whorl::ui
