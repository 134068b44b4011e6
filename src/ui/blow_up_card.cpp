#include "ui/card.h"
#include "ui/cards.h"
#include "ui/settings.h"
#include "ui/widgets.h"

#include <fmt/format.h>

#include <algorithm>

namespace whorl::ui {
namespace {

void contents(const live::Failure& failure, Workbench& bench) {
    const char* const side = failure.side == live::Side::a ? "side A's" : "side B's";
    write(fmt::format("Paused on {} last finite state", bench.live.comparing() ? side : "the"),
          colors::warning, Font::strong);
    write_wrapped(sentence(in_panel_words(failure.message)));
    ImGui::Spacing();
    const float width = std::min(share_of_line(3), points(170));
    const std::string cure = describe(failure.cure);
    if (button("Put it back", width, true)) bench.live.cure();
    tooltip("Put the setting back, and go on from here.", cure);
    ImGui::SameLine();
    if (button("Put it back and reset", width)) {
        bench.live.cure();
        bench.reset();
    }
    tooltip("Put the setting back, and start again from still fluid.", cure);
    ImGui::SameLine();
    if (button("Reset", width)) {
        bench.reset();
        bench.live.paused = false;
    }
    tooltip("Start again with the same settings, to watch it happen once more.");
}

} // namespace

Rect blow_up_card(Workbench& bench, const Rect& room) {
    const std::optional<live::Failure> failure =
        bench.live.failure(); // A button ends the original.
    if (!failure) return {};
    return draw_banner("Blow-up", room, 1, [&] { contents(*failure, bench); });
}

} // namespace whorl::ui
