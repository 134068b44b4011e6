#include "ui/action_buttons.h"
#include "ui/sections.h"
#include "ui/settings.h"
#include "ui/widgets.h"

#include <fmt/format.h>

#include <cmath>

namespace whorl::ui {
namespace {

/// A label, and a value for each side in columns on the right.
template <class Spell>
void figures(const Workbench& bench, std::string_view label, const char* help, ImU32 color,
             const Spell& spell) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float width = share_of_line(1);
    ImGui::Dummy({width, points(12)});
    tooltip(help);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    write_at(list, at, 0, label, color, Font::small);
    const std::size_t sides = bench.live.snapshots().sides.size();
    for (std::size_t side = 0; side < sides; ++side)
        write_at(list, {at.x + width - points(96) * static_cast<float>(sides - 1 - side), at.y}, 1,
                 spell(side), sides > 1 ? colors::sides[side] : color, Font::small);
}

void heading(std::string_view text) {
    ImGui::Separator();
    write(text, colors::text, Font::strong);
}

void viscosity(Workbench& bench) {
    const bool busy = bench.live.awaits(live::Trial::Kind::viscosity);
    action_button("Measure viscosity", bench, share_of_line(1), busy);
    const auto scene = [&](std::size_t side) -> const Scene& {
        return bench.live.scene(static_cast<live::Side>(side));
    };
    figures(bench, "Viscosity asked for", "The setting, in length²/s.", colors::muted,
            [&](std::size_t side) { return short_number(scene(side).fluid.viscosity); });
    figures(bench, "Viscosity measured",
            "From the decay of a vortex that fills the box and moves one box height a second. "
            "Blur in the advection adds to it, and so does a half-solved pressure. Confinement "
            "feeds the vortex, and can make it negative. A change of setting clears it.",
            colors::text, [&](std::size_t side) -> std::string {
                const auto& found = bench.viscosities.at(side);
                if (!found || !differences(found->scene, scene(side)).empty())
                    return busy ? "…" : "–";
                return short_number(
                    std::get<analysis::ViscosityMeasurement>(found->result).measured);
            });
}

void ledger(const Workbench& bench) {
    const auto line = [&](const char* label, const char* help, ImU32 color, auto amount) {
        figures(bench, label, help, color, [&](std::size_t side) {
            return short_number(amount(bench.live.snapshots().sides[side].readouts));
        });
    };
    heading("Ink ledger");
    line("At the start", "The ink that was loaded. Clear and Reset start the ledger anew.",
         colors::muted, [](const Readouts& now) { return now.ledger.start; });
    line("+ added", "By the jets and your strokes.", colors::muted,
         [](const Readouts& now) { return now.ledger.added; });
    line("− faded", "By ink fading.", colors::muted,
         [](const Readouts& now) { return now.ledger.faded; });
    line("− flowed out", "Through the edges of the box.", colors::muted,
         [](const Readouts& now) { return now.ledger.outflow; });
    figures(
        bench, "± the numerics",
        "Ink that the solver has made or lost by itself. In a real fluid this is zero, and with "
        "conservative ink advection it grows only by rounding.",
        colors::warning, [&](std::size_t side) {
            const double lost = bench.live.snapshots().sides[side].readouts.ledger.numerical;
            return (lost > 0 ? "lost " : lost < 0 ? "made " : "") + short_number(std::abs(lost));
        });
    line("= in the box", "All the ink, added up.", colors::text,
         [](const Readouts& now) { return now.ink; });
}

} // namespace

void lab_section(Workbench& bench) {
    action_button("Step inside", bench, share_of_line(2), bench.stepping_inside());
    ImGui::SameLine();
    action_button("Race", bench, share_of_line(1), bench.race_shown, "Race the solvers");
    viscosity(bench);
    ledger(bench);
}

} // namespace whorl::ui
