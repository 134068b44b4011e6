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

/// The name of each `Stage`, and what it does.
constexpr auto stages = std::to_array<ControlText>({
    {"Forces", "emitters add ink and push the fluid, bodies move, and vorticity confinement acts."},
    {"Diffusion", "viscosity smooths the velocity."},
    {"Advection", "the flow carries its own velocity along, which creates divergence."},
    {"Poisson equation",
     "solve for the pressure that cancels the divergence. The residual is the error that is left."},
    {"Gradient subtraction",
     "subtract the pressure gradient from the velocity, which completes the projection."},
    {"Transport", "the projected velocity carries the ink and the heat."},
});

/// Draws the stages as a row of arrows: done ones green, the next one blue, and a skipped one dim.
void draw_stage_arrows(const live::LiveSession& live, const ViewState& view) {
    static constexpr std::array<std::string_view, stages.size()> short_labels{
        "Forces", "Diffuse", "Advect", "Solve", "Project", "Carry"};
    const bool is_narrow = item_width(1) < points(440);
    const auto label = [&](std::size_t i) { return is_narrow ? short_labels[i] : stages[i].label; };
    const std::span<const Scene> scenes = live.scenes();
    const bool viscous = scenes.front().fluid.viscosity > 0 || scenes.back().fluid.viscosity > 0;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const Font face = item_width(1) < points(580) ? Font::small : Font::body;
    float padding = item_width(1) / stages.size();
    for (std::size_t i = 0; i < stages.size(); ++i)
        padding -= size_of(label(i), face).x / stages.size();
    float left = corner.x;
    const float height = ImGui::GetFrameHeight();
    const float tip = points(8);
    ImGui::Dummy({item_width(1), height});
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (std::size_t i = 0; i < stages.size(); ++i) {
        const auto stage = static_cast<Stage>(i);
        const bool skipped = stage == Stage::diffuse && !viscous;
        const bool next = stage == view.next_stage();
        const bool done = stage < view.next_stage() && !skipped;
        const float pitch = size_of(label(i), face).x + padding;
        const float right = left + pitch - tip - points(3);
        const std::array<ImVec2, 5> arrow{{{left, corner.y},
                                           {right, corner.y},
                                           {right + tip, corner.y + height / 2},
                                           {right, corner.y + height},
                                           {left, corner.y + height}}};
        list.AddConvexPolyFilled(arrow.data(), arrow.size(),
                                 next   ? colors::accent
                                 : done ? colors::done
                                        : colors::control);
        const ImVec2 at(left + pitch / 2 - points(3), corner.y + ImGui::GetStyle().FramePadding.y);
        write_at(list, at, 0.5F, shortened(label(i), pitch - points(3), face),
                 skipped ? colors::border : colors::text, face);
        left += pitch;
    }
}

std::string solve_progress(const live::Snapshot& snapshot, const Scene& scene) {
    const Readouts& now = snapshot.readouts;
    if (snapshot.next_stage < Stage::solve)
        return fmt::format("Divergence {} /s", short_number(now.divergence));
    const PressureSolver solver = pressure_solver_of(scene);
    const std::string count =
        solves_to_tolerance(solver)
            ? fmt::format("{} {}", solver == PressureSolver::cg ? "Iteration" : "Cycle",
                          now.iterations)
            : fmt::format("Sweep {} of {}", now.iterations, scene.pressure.sweeps);
    const bool checkerboard = solver == PressureSolver::gauss_seidel && now.iterations > 0 &&
                              snapshot.next_stage == Stage::solve;
    return fmt::format("{}, residual {}{}", count, percent(now.residual),
                       checkerboard ? ", in a checkerboard pattern" : "");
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

} // namespace

Rect stage_card(const live::LiveSession& live, const ViewState& view, ActionRunner actions,
                const Rect& room) {
    if (!view.stepping_by_stage) return {};
    return draw_banner("Stages", room, 1, [&] {
        const Stage stage = view.next_stage();
        draw_stage_arrows(live, view);
        write("Next:", colors::muted);
        ImGui::SameLine();
        write_wrapped(stages.at(static_cast<std::size_t>(stage)).help);
        if (std::any_of(live.scenes().begin(), live.scenes().end(), has_substeps))
            write_wrapped(
                "Advection, the Poisson equation and gradient subtraction repeat for each substep.",
                colors::muted, Font::small);

        if (live.snapshots().sides.size() == 1) {
            write_wrapped(progress(live, live::Side::a), colors::warning, Font::strong);
        } else {
            write("A   " + progress(live, live::Side::a), colors::sides[0], Font::strong);
            if (item_width(1) > points(440)) ImGui::SameLine(ImGui::GetWindowWidth() / 2);
            write("B   " + progress(live, live::Side::b), colors::sides[1], Font::strong);
        }

        const bool solving = stage == Stage::solve;
        const std::array labels =
            uses_touch() || item_width(1) < points(440)
                ? std::array{"Next", "Next", "Finish solve", "Finish step", "Resume"}
                : std::array{"Next stage (N)", "Next iteration (N)", "Finish solve (F)",
                             "Finish step (.)", "Resume (Space)"};
        RowLayout row({labels[1], labels[2], labels[3], labels[4]});
        action_button("Next stage", actions, row.next(), false,
                      fmt::format("{}###next", labels[solving ? 1 : 0]).c_str());
        ImGui::BeginDisabled(!solving);
        action_button("Finish stage", actions, row.next(), false, labels[2]);
        ImGui::EndDisabled();
        action_button("Step", actions, row.next(), false, labels[3]);
        action_button("Pause", actions, row.next(), false, labels[4]);
    });
}

} // namespace whorl::ui
