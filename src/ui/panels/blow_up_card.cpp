#include "ui/panels/cards.h"
#include "ui/widgets/card.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/setting_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace whorl::ui {
namespace {

void contents(const live::SideBlowUp& failure, live::LiveSession& live, Documents& documents) {
    const char* const side = failure.side == live::Side::a ? "side A's" : "side B's";
    write(fmt::format("Paused on {} last finite state", live.comparing() ? side : "the"),
          colors::warning, Font::strong);
    write_wrapped(sentence(in_panel_words(failure.message)));
    ImGui::Spacing();
    const float width = std::min(item_width(3), points(170));
    const std::string cure = describe(failure.cure);
    if (button("Put it back", width, true)) live.cure();
    tooltip("Put the setting back, and go on from here.", cure);
    ImGui::SameLine();
    if (button("Put it back and reset", width)) {
        live.cure();
        documents.reset();
    }
    tooltip("Put the setting back, and start again from still fluid.", cure);
    ImGui::SameLine();
    if (button("Reset", width)) {
        documents.reset();
        live.paused = false;
    }
    tooltip("Start again with the same settings, to watch it happen once more.");
}

} // namespace

Rect blow_up_card(live::LiveSession& live, Documents& documents, const Rect& room) {
    const std::optional<live::SideBlowUp> failure = live.blow_up(); // A button ends the original.
    if (!failure) return {};
    return draw_banner("Blow-up", room, 1, [&] { contents(*failure, live, documents); });
}

} // namespace whorl::ui
