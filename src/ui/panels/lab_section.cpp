#include "scene/edges.h"
#include "ui/panels/sections.h"
#include "ui/widgets/action_buttons.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/setting_text.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

namespace whorl::ui {
namespace {

/// Draws a label, and a column on its right with each side's value.
void value_row(const live::LiveSession& live, std::string_view label, const char* help, ImU32 color,
               FunctionRef<std::string(std::size_t)> value_text) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float width = item_width(1);
    ImGui::Dummy({width, points(12)});
    tooltip(help);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    write_at(list, at, 0, label, color, Font::small);
    const std::size_t sides = live.snapshots().sides.size();
    for (std::size_t side = 0; side < sides; ++side)
        write_at(list, {at.x + width - points(96) * static_cast<float>(sides - 1 - side), at.y}, 1,
                 value_text(side), sides > 1 ? colors::sides[side] : color, Font::small);
}

void viscosity_rows(const live::LiveSession& live, const Measurements& measurements,
                    ActionRunner actions) {
    const bool busy = live.awaits(live::Experiment::Kind::viscosity);
    action_button("Measure viscosity", actions, item_width(1), busy);
    const auto scene = [&](std::size_t side) -> const Scene& {
        return live.scene(static_cast<live::Side>(side));
    };
    value_row(live, "Kinematic viscosity", "The viscosity that is set, in length²/s.",
              colors::muted,
              [&](std::size_t side) { return short_number(scene(side).fluid.viscosity); });
    value_row(live, "Effective viscosity",
              "Measured from the decay of a Taylor-Green vortex that fills the box. Numerical "
              "dissipation adds to it, and so does an unconverged pressure. Vorticity confinement "
              "feeds the vortex, and can make it negative. Changing a setting clears it.",
              colors::text, [&](std::size_t side) -> std::string {
                  const auto& found = measurements.viscosities.at(side);
                  if (!found || !differences(found->scene, scene(side)).empty())
                      return busy ? "…" : "–";
                  return short_number(
                      std::get<analysis::ViscosityMeasurement>(found->result).measured);
              });
}

struct LedgerTerm {
    const char* label;
    double Ledger::* amount;
};

constexpr auto ledger_terms = std::to_array<LedgerTerm>({{"At the start", &Ledger::start},
                                                         {"+ added", &Ledger::added},
                                                         {"− faded", &Ledger::faded},
                                                         {"− flowed out", &Ledger::outflow},
                                                         {"− conducted out", &Ledger::conducted}});

struct LedgerTable {
    const char* title;
    Ledger Readouts::* ledger;
    double Readouts::* total;
    /// For each of `ledger_terms`. A term that has none is left out.
    std::array<const char*, ledger_terms.size()> helps;
};

constexpr LedgerTable ink_table{"Ink ledger",
                                &Readouts::ledger,
                                &Readouts::ink,
                                {"The ink at the start. Clear and Reset restart the ledger.",
                                 "Ink from the emitters and your strokes.",
                                 "Ink that has faded away.",
                                 "Ink that has left through the edges of the box."}};
constexpr LedgerTable heat_table{
    "Heat ledger",
    &Readouts::heat_ledger,
    &Readouts::heat,
    {"The integral of the temperature over the fluid at the start.",
     "Heat from the emitters and your strokes.", "Heat that cooling has removed.",
     "Heat that the flow has carried out through the edges of the box.",
     "Heat that has been conducted out to the edges and the bodies that have a temperature."}};
constexpr LedgerTable fuel_table{
    "Fuel ledger",
    &Readouts::fuel_ledger,
    &Readouts::fuel,
    {"The fuel at the start.", "Fuel from the emitters and your strokes.", "Fuel that has burnt.",
     "Fuel that has left through the edges of the box."}};
constexpr LedgerTable volume_table{
    "Volume ledger",
    &Readouts::liquid_ledger,
    &Readouts::liquid,
    {"The liquid's volume at the start.",
     "Liquid from the taps, the inflows and your strokes, less what new obstacles have covered.",
     "Liquid that the drains and the eraser have removed.",
     "Liquid that has left through the edges of the box."}};

void ledger_rows(const live::LiveSession& live, const LedgerTable& table) {
    const auto now = [&](std::size_t side) -> const Readouts& {
        return live.snapshots().sides[side].readouts;
    };
    ImGui::Separator();
    write(table.title, colors::text, Font::strong);
    for (std::size_t k = 0; k < ledger_terms.size(); ++k)
        if (table.helps[k])
            value_row(live, ledger_terms[k].label, table.helps[k], colors::muted,
                      [&](std::size_t side) {
                          return short_number(now(side).*table.ledger.*ledger_terms[k].amount);
                      });
    value_row(
        live, "± numerical error",
        "What the solver has gained or lost by itself. In a real fluid this is zero, and with "
        "conservative advection it stays close to zero.",
        colors::warning, [&](std::size_t side) {
            const double lost = (now(side).*table.ledger).numerical;
            return (lost > 0 ? "lost " : lost < 0 ? "gained " : "") + short_number(std::abs(lost));
        });
    value_row(live, "= in the box", "The total in the box now.", colors::text,
              [&](std::size_t side) { return short_number(now(side).*table.total); });
}

bool has_entries(const LedgerTable& table, const Readouts& now) {
    return now.*table.total != 0 || std::ranges::any_of(ledger_terms, [&](const LedgerTerm& term) {
               return now.*table.ledger.*term.amount != 0;
           });
}

} // namespace

void lab_section(const live::LiveSession& live, const ViewState& view,
                 const Measurements& measurements, const PanelState& panels, ActionRunner actions) {
    RowLayout row(2);
    action_button("Next stage", actions, row.next(), view.stepping_by_stage, "Step through stages");
    action_button("Race the solvers", actions, row.next(), panels.race_shown);
    action_button("Study", actions, row.next(), panels.study_shown, "Study…");
    action_button("Spectrum", actions, row.next(), measurements.charts.spectrum);
    if (!live.scene().liquid.enabled) viscosity_rows(live, measurements, actions);
    ledger_rows(live, live.scene().liquid.enabled ? volume_table : ink_table);
    for (const LedgerTable& table : {heat_table, fuel_table})
        if (std::ranges::any_of(live.snapshots().sides, [&](const live::Snapshot& side) {
                return has_entries(table, side.readouts);
            }))
            ledger_rows(live, table);
    for (std::size_t edge = 0; edge < side_names.size(); ++edge)
        if (live.snapshot().readouts.edges[edge].heat_flow != 0)
            value_row(live, fmt::format("Nusselt number, {} edge", side_names[edge]),
                      "The heat that the edge conducts into the fluid, over what still fluid would "
                      "conduct across the box.",
                      colors::muted, [&](std::size_t side) {
                          return short_number(
                              live.snapshots().sides[side].readouts.edges[edge].nusselt);
                      });
}

} // namespace whorl::ui
