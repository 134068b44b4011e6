#include "ui/panels/cards.h"
#include "ui/widgets/card.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/setting_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace whorl::ui {

Rect blow_up_card(live::LiveSession& live, Documents& documents, const Rect& room) {
    const std::optional<live::SideBlowUp> failure = live.blow_up(); // A button may clear it.
    if (!failure) return {};
    return draw_banner("Blow-up", room, 1, [&] {
        const char* const side = failure->side == live::Side::a ? "side A" : "side B";
        write(failure->in_formula ? "Paused: a formula is out of range"
                                  : fmt::format("Paused: {} became unstable",
                                                live.comparing() ? side : "the simulation"),
              colors::warning, Font::strong);
        write_wrapped(sentence(with_panel_labels(failure->message)));
        ImGui::Spacing();
        const char* const cure = failure->in_formula ? "Keep its last value" : "Revert the setting";
        const bool is_narrow = item_width(3) < points(130);
        RowLayout row({cure, "Revert and reset", "Reset"});
        const float even = std::min(item_width(3), points(170));
        const auto width = [&] { return is_narrow ? row.next() : even; };
        if (button(cure, width(), true)) live.cure();
        tooltip(failure->in_formula ? "Replace the formula with its last value, and continue."
                                    : "Revert the setting that caused it, and continue from here.",
                describe(failure->cure));
        ImGui::SameLine();
        if (!failure->in_formula) {
            if (button("Revert and reset", width())) live.cure(), documents.reset();
            tooltip("Revert the setting, and start again from time zero.", describe(failure->cure));
            ImGui::SameLine();
        }
        if (button("Reset", width())) documents.reset(), live.paused = false;
        tooltip("Start again with the same settings, to watch it happen once more.");
    });
}

} // namespace whorl::ui
