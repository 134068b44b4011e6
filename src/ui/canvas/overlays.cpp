#include "ui/canvas/overlays.h"

#include "ui/canvas/canvas_painter.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/legend.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace whorl::ui {
namespace {

void draw_backing(ImDrawList& list, ImVec2 corner, ImVec2 size) {
    list.AddRectFilled({corner.x - points(10), corner.y - points(7)},
                       {corner.x + size.x + points(10), corner.y + size.y + points(7)},
                       colors::backing, points(7));
}

using Lines = std::vector<std::array<std::string, 2>>;

/// Lists the name and the value at a position of each field that the snapshot holds.
Lines values_at(Vec2 at, const live::Snapshot& snapshot) {
    using enum Quantity;
    const auto value = [&](Quantity quantity) {
        return snapshot.value_at(quantity, at / snapshot.box);
    };
    const auto number = [](double x) { return short_number(std::abs(x) < 1e-9 ? 0 : x); };
    const std::optional<live::SlicePlane>& plane = snapshot.plane;
    const auto numbers = [&](Vec3 parts) {
        return fmt::format("{}, {}{}", number(parts.x), number(parts.y),
                           plane ? ", " + number(parts.z) : "");
    };
    Lines lines{{"position", numbers(plane ? plane->point_in_box(at) : Vec3(at, 0))}};
    if (snapshot.holds_values(std::array{red, green, blue}))
        lines.push_back({"ink RGB", fmt::format("{:.3f}, {:.3f}, {:.3f}", value(red), value(green),
                                                value(blue))});
    const auto add = [&](const char* name, auto... parts) {
        if (!snapshot.holds_values(std::array{parts...})) return;
        lines.push_back(
            {name, fmt::format("{}", fmt::join(std::array{number(value(parts))...}, ", "))});
    };
    if (snapshot.holds_values(std::array{centred_u, centred_v, plane ? centred_w : centred_v})) {
        const Vec2 flat(value(centred_u), value(centred_v));
        const Vec3 velocity = plane ? plane->vector_in_box(flat, value(centred_w)) : Vec3(flat, 0);
        lines.push_back({"velocity", numbers(velocity)});
        lines.push_back({"speed", number(glm::length(velocity))});
    }
    add("divergence", divergence);
    add("pressure", pressure);
    add("vorticity", curl);
    add("residual", residual);
    // Three digits would not tell one temperature in kelvin from the next.
    if (snapshot.holds_values(std::array{temperature}))
        lines.push_back({"temperature", std::abs(value(temperature)) < 10
                                            ? number(value(temperature))
                                            : fmt::format("{:.2f}", value(temperature))});
    add("mean", mean_u, mean_v);
    add("RMS", rms_u, rms_v);
    add("unprojected", raw_u, raw_v);
    add("gradient", gradient_u, gradient_v);
    return lines;
}

void draw_values(const Lines& lines, const Rect& room, Vec2 pointer) {
    const float column = size_of("temperature  ", Font::small).x;
    const float line_height = points(17);
    ImVec2 size(points(190), line_height * static_cast<float>(lines.size()) - points(3));
    for (const auto& line : lines)
        size.x = std::max(size.x, column + size_of(line[1], Font::small).x);
    // The values go in the top left corner, unless the pointer is there.
    ImVec2 corner(points(20), static_cast<float>(room.corner.y) + points(17));
    if (pointer.x < size.x + points(60) && pointer.y < corner.y + size.y + points(43))
        corner.x = static_cast<float>(room.end().x) - size.x - points(20);
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    draw_backing(list, corner, size);
    for (const auto& [name, text] : lines) {
        write_at(list, corner, 0, name, colors::muted, Font::small);
        write_at(list, {corner.x + column, corner.y}, 0, text, colors::text, Font::small);
        corner.y += line_height;
    }
}

} // namespace

void draw_canvas_legend(const ViewState& view, const Tiling& tiling, bool at_top) {
    const render::DisplaySettings look = view.panes().back().look;
    if (look.view == View::ink || look.view == View::hodge) return;
    const ImVec2 size(points(230), points(legend_height));
    const Rect& room = tiling.room();
    const ImVec2 end = to_imgui(at_top ? Vec2(room.end().x, room.corner.y + size.y + points(32))
                                       : tiling.tiles().back().area().end());
    const ImVec2 corner(end.x - size.x - points(20), end.y - size.y - points(17));
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    draw_backing(list, corner, size);
    draw_legend(list, corner, size.x, look);
}

void draw_pointer(const live::LiveSession& live, const ViewState& view, const ToolState& tools,
                  const Tiling& tiling, Vec2 pointer) {
    const std::size_t index = tiling.nearest(pointer);
    const Canvas& under = tiling.tiles()[index];
    if (!under.area().contains(pointer) || (under.orbits() && !under.is_on_world(pointer, 0)))
        return;
    const ToolOptions& options = tools.options;
    const bool draws_wall =
        options.tool == Tool::obstacle &&
        (options.shape == ObstacleShape::freehand || options.shape == ObstacleShape::wall);
    const double size = is_brush(options.tool)       ? tools.brush.size
                        : options.tool == Tool::drop ? options.drop_size / 2
                        : draws_wall                 ? options.thickness / 2
                                                     : 0;
    const double radius = size / 100 * live.snapshot().height();
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    for (const Canvas& tile : tiling.tiles()) {
        list.PushClipRect(to_imgui(tile.area().corner), to_imgui(tile.area().end()), true);
        CanvasPainter{list, tile}.circle(under.to_world(pointer), radius, packed({}, 0.35F),
                                         points(1));
        list.PopClipRect();
    }
    if (tools.shows_values())
        draw_values(values_at(under.to_world(pointer), *view.panes().at(index).snapshot),
                    tiling.room(), pointer);
}

void draw_notice(const Notice& notice, const Tiling& tiling) {
    if (notice.text.empty()) return;
    ImVec2 end = to_imgui(tiling.room().end());
    // If there is no space under the captions, the notice covers a picture instead.
    if (tiling.tiles().size() > 1 && end.y - tiling.bounds().end().y < points(32))
        end.y = static_cast<float>(tiling.tiles().back().area().end().y);
    const float wrap = std::max(end.x - points(80), points(80));
    const std::string text = wrapped(for_device(notice.text), wrap);
    const ImVec2 size = ImGui::CalcTextSize(text.c_str(), nullptr, false, wrap);
    const ImVec2 corner(std::round((end.x - size.x) / 2), std::round(end.y - size.y - points(20)));
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    draw_backing(list, corner, size);
    list.AddText(ImGui::GetFont(), ImGui::GetFontSize(), corner,
                 notice.is_error ? colors::warning : colors::text, text.c_str(), nullptr, wrap);
}

} // namespace whorl::ui
