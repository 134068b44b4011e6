#include "ui/panels/cards.h"
#include "ui/widgets/action_buttons.h"
#include "ui/widgets/card.h"
#include "ui/widgets/controls.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace whorl::ui {
namespace {

std::string clock_text(double seconds) {
    if (seconds >= 1000 || (seconds > 0 && seconds < 0.01)) return short_number(seconds) + " s";
    return fmt::format("{:.{}f} s", seconds, seconds < 100 ? 2 : 1);
}

void playback_buttons(const live::LiveSession& live, ActionRunner actions, float height) {
    const ImVec2 size(std::round(points(uses_touch() ? 38 : 28)), height);
    draw_skip(icon_button("Go to the start", actions, size, live.snapshot().readouts.step > 0), -1);
    ImGui::SameLine(0, 0);
    draw_playback(icon_button("Pause", actions, size), live.paused);
    ImGui::SameLine(0, 0);
    draw_skip(icon_button("Go to the end", actions, size, live.recording().behind), 1);
}

/// Draws a time in a column of fixed width, so that the track does not move as the text changes.
void clock_column(double seconds, ImVec2 size, ImU32 color) {
    ImGui::SameLine(0, 0);
    const ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::Dummy(size);
    write_at(*ImGui::GetWindowDrawList(), {at.x + size.x / 2, at.y + (size.y - points(14)) / 2},
             0.5F, clock_text(seconds), color, Font::small);
}

/// Draws the track with a mark for each edit. `played` is the fraction that lies before the
/// present.
void draw_track(const live::RecordingSummary& recording, float left, float right, float y,
                float played, bool hovered) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto x_of = [&](float fraction) { return std::lerp(left, right, fraction); };
    const float half = std::round(points(2));
    list.AddRectFilled({left, y - half}, {right, y + half}, colors::control_hovered, half);
    list.AddRectFilled({left, y - half}, {x_of(played), y + half}, colors::fill, half);
    constexpr std::size_t bins = live::RecordingSummary::bins;
    for (std::size_t first = 0; first < bins; ++first) {
        if (!recording.edits[first]) continue;
        std::size_t past = first;
        while (past < bins && recording.edits[past]) ++past;
        const float from = static_cast<float>(first) / bins;
        const float to = x_of(static_cast<float>(past) / bins);
        list.AddRectFilled({x_of(from), y - 2.5F * half},
                           {std::max(to, x_of(from) + half), y + 2.5F * half},
                           from <= played ? colors::bright : colors::border, half / 2);
        first = past;
    }
    const float radius = points(hovered ? 7 : 5.5F);
    list.AddCircleFilled({x_of(played), y}, radius + points(1.5F), colors::banner, 20);
    list.AddCircleFilled({x_of(played), y}, radius,
                         recording.behind ? colors::warning : colors::text, 20);
}

void track(const live::LiveSession& live, double time, ImVec2 size,
           FunctionRef<void(double)> seek) {
    ImGui::SameLine(0, 0);
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float left = at.x + points(8);
    const float right = at.x + size.x - points(8);
    const live::RecordingSummary& recording = live.recording();
    ImGui::InvisibleButton("track", size);
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemActivated() || (ImGui::IsItemActive() && io.MouseDelta.x != 0)) {
        time = recording.end * std::clamp((io.MousePos.x - left) / (right - left), 0.0F, 1.0F);
        seek(time);
    }
    const double played = recording.end > 0 ? std::min(time / recording.end, 1.0) : 0;
    draw_track(recording, left, right, std::round(at.y + size.y / 2), static_cast<float>(played),
               ImGui::IsItemHovered() || ImGui::IsItemActive());
    tooltip("Drag to rewind to any step. The marks are your edits. Resuming replays them, and a "
            "new edit discards the later ones.",
            fmt::format("Shift+Left and Shift+Right move by one second.\nSaved copies of the flow "
                        "make rewinding fast. They take {} MB now, and at most {} MB.",
                        (recording.keyframe_bytes + (1 << 20) - 1) >> 20,
                        Keyframes::Budget{}.bytes >> 20));
}

} // namespace

void timeline_bar(const live::LiveSession& live, ActionRunner actions, const Rect& area,
                  FunctionRef<void(double)> seek) {
    begin_bar("Timeline", area, colors::banner,
              {points(uses_touch() ? 12 : 6), points(uses_touch() ? 2 : 3)});
    const double time = live.seeking().value_or(live.snapshot().readouts.time);
    const ImVec2 column(std::round(points(58)), std::max(ImGui::GetContentRegionAvail().y, 1.0F));
    // A short bar keeps its room for the track.
    const bool is_short = area.size.x < points(300);
    is_short ? ImGui::Dummy({0, column.y}) : playback_buttons(live, actions, column.y);
    clock_column(time, column, live.recording().behind ? colors::warning : colors::text);
    ImGui::SameLine(0, 0);
    const bool shows_end = item_width(1) > column.x + points(170);
    const float length = item_width(1) - (shows_end ? column.x : 0);
    if (length > points(30)) track(live, time, {length, column.y}, seek);
    if (shows_end) clock_column(live.recording().end, column, colors::muted);
    ImGui::End();
}

} // namespace whorl::ui
