#include "ui/card.h"
#include "ui/cards.h"
#include "ui/settings.h"
#include "ui/widgets.h"

namespace whorl::ui {
namespace {

void contents(const live::Failure& failure, Workbench& bench) {
    const char* const side = failure.side == live::Side::a ? "Side A blew up" : "Side B blew up";
    write(bench.live.comparing() ? side : "It blew up", colors::warning, Font::title);
    write_wrapped(failure.message);
    write_wrapped("The picture is the last finite state.", colors::muted, Font::small);
    ImGui::Spacing();
    const float width = share_of_line(3);
    const std::string cure = describe(failure.cure);
    if (button("Put it back", width, true)) bench.live.cure();
    tooltip("Put the setting back, and go on from here.", cure);
    ImGui::SameLine();
    if (button("Put it back and reset", width)) {
        bench.live.cure();
        bench.live.submit(Reset{});
    }
    tooltip("Put the setting back, and start again from still fluid.", cure);
    ImGui::SameLine();
    if (button("Reset", width)) {
        bench.live.submit(Reset{});
        bench.live.paused = false;
    }
    tooltip("Start again with the same settings, to watch it happen once more.");
}

} // namespace

Rect blow_up_card(Workbench& bench, const Rect& room) {
    const std::optional<live::Failure> failure =
        bench.live.failure(); // A button ends the original.
    if (!failure) return {};
    return draw_card("Blow-up", room, 1, points(520), [&] { contents(*failure, bench); });
}

} // namespace whorl::ui
