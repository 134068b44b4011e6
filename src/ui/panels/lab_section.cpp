#include "ui/panels/sections.h"
#include "ui/widgets/action_buttons.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/setting_text.h"

#include <cmath>

namespace whorl::ui {
namespace {

/// A label, and a value for each side in columns on the right.
template <class Spell>
void value_row(const live::LiveSession& live, std::string_view label, const char* help, ImU32 color,
               const Spell& spell) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float width = item_width(1);
    ImGui::Dummy({width, points(12)});
    tooltip(help);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    write_at(list, at, 0, label, color, Font::small);
    const std::size_t sides = live.snapshots().sides.size();
    for (std::size_t side = 0; side < sides; ++side)
        write_at(list, {at.x + width - points(96) * static_cast<float>(sides - 1 - side), at.y}, 1,
                 spell(side), sides > 1 ? colors::sides[side] : color, Font::small);
}

void heading(std::string_view text) {
    ImGui::Separator();
    write(text, colors::text, Font::strong);
}

void viscosity(const live::LiveSession& live, const Measurements& measurements,
               ActionRunner actions) {
    const bool busy = live.awaits(live::Experiment::Kind::viscosity);
    action_button("Measure viscosity", actions, item_width(1), busy);
    const auto scene = [&](std::size_t side) -> const Scene& {
        return live.scene(static_cast<live::Side>(side));
    };
    value_row(live, "Viscosity asked for", "The setting, in length²/s.", colors::muted,
              [&](std::size_t side) { return short_number(scene(side).fluid.viscosity); });
    value_row(live, "Viscosity measured",
              "From the decay of a vortex that fills the box and moves one box height a second. "
              "Blur in the advection adds to it, and so does a half-solved pressure. Confinement "
              "feeds the vortex, and can make it negative. A change of setting clears it.",
              colors::text, [&](std::size_t side) -> std::string {
                  const auto& found = measurements.viscosities.at(side);
                  if (!found || !differences(found->scene, scene(side)).empty())
                      return busy ? "…" : "–";
                  return short_number(
                      std::get<analysis::ViscosityMeasurement>(found->result).measured);
              });
}

void ledger(const live::LiveSession& live) {
    const auto line = [&](const char* label, const char* help, ImU32 color, auto amount) {
        value_row(live, label, help, color, [&](std::size_t side) {
            return short_number(amount(live.snapshots().sides[side].readouts));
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
    value_row(
        live, "± the numerics",
        "Ink that the solver has made or lost by itself. In a real fluid this is zero, and with "
        "conservative ink advection it grows only by rounding.",
        colors::warning, [&](std::size_t side) {
            const double lost = live.snapshots().sides[side].readouts.ledger.numerical;
            return (lost > 0 ? "lost " : lost < 0 ? "made " : "") + short_number(std::abs(lost));
        });
    line("= in the box", "All the ink, added up.", colors::text,
         [](const Readouts& now) { return now.ink; });
}

} // namespace

void lab_section(const live::LiveSession& live, const ViewState& view,
                 const Measurements& measurements, const PanelState& panels, ActionRunner actions) {
    action_button("Step inside", actions, item_width(2), view.stepping_inside);
    ImGui::SameLine();
    action_button("Race", actions, item_width(1), panels.race_shown, "Race the solvers");
    viscosity(live, measurements, actions);
    ledger(live);
}

} // namespace whorl::ui
