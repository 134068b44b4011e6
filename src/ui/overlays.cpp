#include "ui/overlays.h"

#include "ui/legend.h"
#include "ui/widgets.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace whorl::ui {
namespace {

void veil(ImDrawList& list, ImVec2 corner, ImVec2 size) {
    list.AddRectFilled({corner.x - points(10), corner.y - points(7)},
                       {corner.x + size.x + points(10), corner.y + size.y + points(7)},
                       colors::veil, points(7));
}

void draw_values(const Workbench& bench, const Canvas& canvas, Vec2 pointer) {
    using enum Quantity;
    const live::Snapshot& snapshot = bench.live.snapshot();
    const Vec2 at = canvas.to_world(pointer);
    const auto value = [&](Quantity quantity) {
        return snapshot.value_at(quantity, at / snapshot.box);
    };
    const auto number = [](double x) { return short_number(std::abs(x) < 1e-9 ? 0 : x); };
    const std::array<std::array<std::string, 2>, 5> lines{{
        {"position", fmt::format("{}, {}", number(at.x), number(at.y))},
        {"ink RGB", fmt::format("{:.3f}, {:.3f}, {:.3f}", value(red), value(green), value(blue))},
        {"velocity", fmt::format("{}, {}", number(value(u)), number(value(v)))},
        {"speed", number(std::hypot(value(u), value(v)))},
        {"divergence", number(value(divergence))},
    }};

    const float column = size_of("divergence  ", Font::small).x;
    const float line_height = points(17);
    ImVec2 size(points(190), line_height * lines.size() - points(3));
    for (const auto& line : lines)
        size.x = std::max(size.x, column + size_of(line[1], Font::small).x);
    // In the top left corner, unless the pointer is there.
    ImVec2 corner(points(20), points(17));
    if (pointer.x < size.x + points(60) && pointer.y < size.y + points(60))
        corner.x = static_cast<float>(canvas.room().x) - size.x - points(20);
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    veil(list, corner, size);
    for (const auto& [name, text] : lines) {
        write_at(list, corner, 0, name, colors::muted, Font::small);
        write_at(list, {corner.x + column, corner.y}, 0, text, colors::text, Font::small);
        corner.y += line_height;
    }
}

} // namespace

void draw_canvas_legend(const Workbench& bench, const Canvas& canvas) {
    if (bench.look.view == render::View::ink) return;
    const ImVec2 end = to_imgui(canvas.corner() + canvas.size());
    const ImVec2 size(points(210), legend_height());
    const ImVec2 corner(end.x - size.x - points(20), end.y - size.y - points(17));
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    veil(list, corner, size);
    draw_legend(list, corner, size.x, bench.look);
}

void draw_pointer(const Workbench& bench, const Canvas& canvas, Vec2 pointer, bool dragging) {
    if (!canvas.in_box(pointer) || dragging) return;
    const auto radius = static_cast<float>(bench.paint.size / 100 * canvas.size().y);
    ImGui::GetBackgroundDrawList()->AddCircle(to_imgui(pointer), radius, packed({}, 0.35F), 48,
                                              points(1));
    draw_values(bench, canvas, pointer);
}

void draw_notice(const Workbench& bench, const Canvas& canvas) {
    const bool current = bench.notice.seconds_left > 0 && !bench.notice.text.empty();
    if (!current && !(bench.live.paused && bench.panel_shown)) return;
    const std::string text = current ? bench.notice.text : "Paused. Space resumes.";
    const ImVec2 room = to_imgui(canvas.room());
    const float wrap = std::max(room.x - points(80), points(80));
    const ImVec2 size = ImGui::CalcTextSize(text.c_str(), nullptr, false, wrap);
    const ImVec2 corner(std::round((room.x - size.x) / 2),
                        std::round(room.y - size.y - points(20)));
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    veil(list, corner, size);
    list.AddText(ImGui::GetFont(), ImGui::GetFontSize(), corner,
                 current && bench.notice.is_fault ? colors::warning : colors::text, text.c_str(),
                 nullptr, wrap);
}

} // namespace whorl::ui
