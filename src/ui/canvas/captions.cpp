#include "ui/canvas/overlays.h"

#include "render/flow.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/legend.h"
#include "ui/widgets/setting_text.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace whorl::ui {
namespace {

// In points.
constexpr float heading_height = 22;
constexpr float caption_line = 17;
constexpr float clearance = 5;

struct Line {
    std::string text;
    ImU32 color;
};

std::string difference_title(const Pane& pane) {
    const std::vector<Quantity> fields = coloured_fields(pane.look);
    if (!pane.snapshot->holds_values(fields)) return "";
    double mean_square = 0;
    for (const Quantity quantity : fields) mean_square += pane.snapshot->mean_square(quantity);
    if (mean_square == 0)
        return pane.snapshot->plane ? "No difference in the slice" : "No difference";
    return (pane.snapshot->plane ? "RMS in the slice " : "RMS difference ") +
           short_number(std::sqrt(mean_square));
}

void draw_heading(ImDrawList& list, ImVec2 at, float width, const Pane& pane,
                  const live::LiveSession& live) {
    if (live.snapshots().sides.size() > 1) {
        const char* const name = !pane.side ? "A − B" : pane.side == live::Side::a ? "A" : "B";
        write_at(list, at, 0, name, pane.side ? colors::sides[index_of(*pane.side)] : colors::text,
                 Font::strong);
        at.x += size_of(name, Font::strong).x + points(8);
    }
    static constexpr std::array parts{"Before the projection", "− its gradient part",
                                      "= after the projection"};
    static constexpr std::array brief_parts{"Before", "Gradient", "After"};
    std::string title;
    if (pane.look.view == View::hodge)
        title = (width < points(200) ? brief_parts : parts)
                    .at(static_cast<std::size_t>(pane.look.part));
    else
        title = pane.side ? methods_name(live.scene(*pane.side)) : difference_title(pane);
    write_at(list, at, 0, title, colors::text);
}

/// Describes the differing settings in one line, in as much detail as fits the width.
std::string in_one_line(std::span<const Parameter<Scene>* const> settings,
                        std::span<const std::string> objects, const Scene& scene, float width) {
    for (const bool brief : {false, true}) {
        std::string line;
        for (const Parameter<Scene>* parameter : settings) {
            // A method's name can stand alone, but a number or an edge's kind cannot.
            const bool alone =
                brief && !options_of(*parameter).empty() && !parameter->key.starts_with("edges");
            if (!line.empty()) line += ", ";
            line += alone ? format_value(*parameter, parameter->get(scene).value_or("none"))
                          : describe(*parameter, scene);
        }
        for (const std::string& object : objects) line += (line.empty() ? "" : ", ") + object;
        if (size_of(line, Font::small).x <= width) return line;
    }
    return fmt::format("Settings that differ: {}", settings.size() + objects.size());
}

/// Joins as many of the first figures as fit the width.
std::string figures_within(float width, std::initializer_list<std::string> figures) {
    std::string line;
    for (const std::string& figure : figures) {
        const std::string longer = line.empty() ? figure : fmt::format("{}  ·  {}", line, figure);
        if (!line.empty() && size_of(longer, Font::small).x > width) break;
        line = longer;
    }
    return line;
}

/// Returns a side's caption. If few lines fit, all the differing settings share one.
std::vector<Line> side_lines(const Pane& pane, live::Side side, const live::LiveSession& live,
                             ImVec2 room) {
    const Readouts& now = pane.snapshot->readouts;
    std::vector<Line> lines{
        {figures_within(room.x, {"Residual " + percent(now.residual),
                                 "ink mass " + short_number(now.ink + now.dark_ink),
                                 "step " + milliseconds(pane.snapshot->last_step_ms)}),
         now.converged ? colors::text : colors::warning}};
    const auto differing = differences(live.scenes().front(), live.scenes().back());
    const Scene& scene = live.scene(side);
    const std::vector<std::string> objects =
        object_differences(scene, live.scene(other_than(side)));
    const std::size_t count = differing.size() + objects.size();
    const auto max_lines = static_cast<std::size_t>(room.y / points(caption_line));
    const bool roomy = max_lines >= 2 + std::max<std::size_t>(count, 1);
    if (roomy)
        lines.push_back({figures_within(room.x, {"Divergence " + short_number(now.divergence),
                                                 "kinetic energy " + short_number(now.energy)}),
                         colors::text});
    const ImU32 color = colors::sides[index_of(side)];
    if (count == 0 && side == live.edited()) {
        lines.push_back({"Same settings. Change one to compare.", color});
    } else if (!roomy) {
        lines.push_back({in_one_line(differing, objects, scene, room.x), color});
    } else {
        for (const auto* parameter : differing)
            lines.push_back({describe(*parameter, scene), color});
        for (const std::string& object : objects) lines.push_back({object, color});
    }
    return lines;
}

void draw_caption(ImDrawList& list, const Pane& pane, const Rect& area, float below,
                  const live::LiveSession& live) {
    const ImVec2 low = to_imgui(area.corner);
    const ImVec2 high = to_imgui(area.end());
    const bool edited = live.comparing() && pane.side == live.edited();
    list.AddRect({low.x - 1, low.y - 1}, {high.x + 1, high.y + 1},
                 edited ? colors::sides[index_of(live.edited())] : colors::control);
    list.PushClipRect({low.x, low.y - points(heading_height)}, {high.x, high.y + below}, true);
    draw_heading(list, {low.x, low.y - points(heading_height - 2)}, high.x - low.x, pane, live);
    ImVec2 at(low.x, high.y + points(clearance));
    if (pane.look.view == View::hodge) {
        draw_legend(list, at, high.x - low.x, pane.look);
    } else if (pane.side) {
        for (const Line& line : side_lines(pane, *pane.side, live, {high.x - low.x, below})) {
            write_at(list, at, 0, shortened(line.text, high.x - low.x, Font::small), line.color,
                     Font::small);
            at.y += points(caption_line);
        }
    }
    list.PopClipRect();
}

} // namespace

Margins caption_margins(View view, double ui_scale) {
    const bool has_legends = view == View::hodge;
    return {std::round(12 * ui_scale), std::round(heading_height * ui_scale),
            std::ceil((clearance + (has_legends ? legend_height : 2 * caption_line)) * ui_scale),
            has_legends ? 0 : 6 * caption_line * ui_scale};
}

void draw_captions(const live::LiveSession& live, const ViewState& view, const Tiling& tiling) {
    const std::vector<Pane> panes = view.panes();
    for (std::size_t i = 0; panes.size() > 1 && i < panes.size(); ++i)
        draw_caption(*ImGui::GetBackgroundDrawList(), panes[i], tiling.tiles().at(i).area(),
                     static_cast<float>(tiling.below()), live);
}

} // namespace whorl::ui
