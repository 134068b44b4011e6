#include "ui/dialogs/gallery.h"

#include "render/thumbnails.h"
#include "ui/state/scene_groups.h"
#include "ui/widgets/card.h"
#include "ui/widgets/control_names.h"
#include "ui/widgets/controls.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace whorl::ui {
namespace {

constexpr float tile_aspect = 0.625F; ///< Height over width.
// In points.
constexpr float min_tile = 90;
constexpr float list_width = 210;

constexpr auto gallery_parts = std::to_array<ControlText>(
    {{"Scenes", "Flows to play with."},
     {"Lessons and checks", "How the solver works, and how it compares with published results."}});

bool has_tile(const SceneEntry& entry) {
    return entry.listed && !entry.is_lesson() && !entry.id.starts_with("check-");
}

void draw_thumbnail(const gl::Texture* picture, ImVec2 low, ImVec2 high, float rounding) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (!picture) return list.AddRectFilled(low, high, IM_COL32_BLACK, rounding);
    list.AddImageRounded(texture_id(picture->name()), low, high, {0, 0}, {1, 1}, IM_COL32_WHITE,
                         rounding);
}

/// Draws a border around the last item's picture.
void draw_border(ImVec2 low, ImVec2 high, bool chosen) {
    const bool hovered = ImGui::IsItemHovered();
    const ImU32 color = hovered ? colors::text : chosen ? colors::bright : colors::control_hovered;
    ImGui::GetWindowDrawList()->AddRect(low, high, color, points(6), ImDrawFlags_None,
                                        points(hovered || chosen ? 2 : 1));
}

/// Draws a thumbnail with its name under it. Returns true when it is clicked.
bool tile(const std::string& name, const gl::Texture* picture, float width, bool chosen) {
    const ImVec2 low = ImGui::GetCursorScreenPos();
    const ImVec2 high(low.x + width, low.y + std::round(width * tile_aspect));
    const bool pressed = ImGui::InvisibleButton("tile", {width, high.y - low.y + points(19)});
    name_control(name);
    draw_thumbnail(picture, low, high, points(6));
    draw_border(low, high, chosen);
    write_at(*ImGui::GetWindowDrawList(), {low.x + points(2), high.y + points(3)}, 0,
             shortened(name, width, Font::small), chosen ? colors::bright : colors::text,
             Font::small);
    return pressed;
}

/// Draws the lessons, and then the validation cases.
void draw_lists(const Documents& documents, FunctionRef<void(std::size_t, bool)> note) {
    for (const bool lessons : {true, false}) {
        int count = 0;
        for (std::size_t i = 0; i < documents.scenes.size(); ++i) {
            const SceneEntry& entry = documents.scenes[i];
            if (!entry.listed || has_tile(entry) || entry.is_lesson() != lessons) continue;
            if (count++ == 0)
                write(lessons ? "Lessons" : "Checks against published results", colors::muted,
                      Font::small);
            const std::string number = lessons ? std::to_string(count) + ".  " : "";
            note(i,
                 list_item(static_cast<int>(i), number + entry.name, i == documents.chosen_scene));
        }
        ImGui::Spacing();
    }
}

void draw_description(const std::string& about, float width) {
    // Two lines are reserved for the description, so that the menu keeps its size.
    const ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::Dummy({1, 2 * ImGui::GetFontSize()});
    const ImVec4 clip(at.x, at.y, at.x + width, ImGui::GetItemRectMax().y);
    ImGui::GetWindowDrawList()->AddText(ImGui::GetFont(), ImGui::GetFontSize(), at, colors::muted,
                                        about.c_str(), nullptr, width, &clip);
}

} // namespace

void Gallery::draw(Documents& documents, PanelState& panels) {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const float margin = points(8);
    const ImVec2 max_size(std::min(display.x - 2 * margin, points(1200)), display.y - 2 * margin);
    ImGui::SetNextWindowPos({display.x - margin, margin}, ImGuiCond_Always, {1, 0});
    ImGui::SetNextWindowSizeConstraints({max_size.x, 0}, max_size);
    draw_menu("Gallery", panels.gallery_shown, [&] {
        // The gallery may cover a small screen, which leaves nowhere to click beside it.
        if (panels.compact && closable_heading("Gallery")) panels.gallery_shown = false;
        const std::optional<std::size_t> picked = contents(documents);
        if (!picked) return;
        documents.play_scene(*picked);
        panels.gallery_shown = false;
    });
}

void Gallery::draw_strip(Documents& documents, StripStyle style) {
    const auto has_example = [](const SceneGroupInfo& info) { return info.example != nullptr; };
    RowLayout row(static_cast<int>(std::ranges::count_if(scene_groups, has_example)));
    for (const SceneGroupInfo& info : scene_groups) {
        const auto index = has_example(info) ? documents.find_scene(info.example) : std::nullopt;
        if (!index) continue;
        const SceneEntry& entry = documents.scenes[*index];
        ImGui::PushID(info.example);
        const float width = std::max(row.next(), 1.0F);
        const bool is_chosen = index == documents.chosen_scene;
        const bool pressed = style == StripStyle::pictures
                                 ? tile(info.caption, thumbnail(entry.id), width, is_chosen)
                                 : button(info.caption, width, is_chosen, colors::fill);
        tooltip(entry.name, entry.scene.about);
        if (pressed) documents.play_scene(*index);
        ImGui::PopID();
    }
}

void Gallery::draw_tiles(const Documents& documents, FunctionRef<void(std::size_t, bool)> note) {
    const float gap = points(8);
    const float room = ImGui::GetContentRegionAvail().x + gap;
    const int columns = std::max(static_cast<int>(room / (points(min_tile) + gap)), 1);
    const float width = std::max(std::floor(room / static_cast<float>(columns) - gap), 1.0F);
    std::vector<std::optional<SceneGroup>> groups;
    groups.reserve(documents.scenes.size());
    for (const SceneEntry& entry : documents.scenes)
        groups.push_back(has_tile(entry) ? std::optional(group_of(entry.scene)) : std::nullopt);
    for (const SceneGroupInfo& info : scene_groups) {
        int count = 0;
        for (std::size_t i = 0; i < documents.scenes.size(); ++i) {
            const SceneEntry& entry = documents.scenes[i];
            if (groups[i] != info.group) continue;
            if (count == 0) write(info.heading, colors::muted, Font::small);
            if (count++ % columns != 0) ImGui::SameLine(0, gap);
            ImGui::PushID(static_cast<int>(i));
            note(i, tile(entry.name, thumbnail(entry.id), width, i == documents.chosen_scene));
            ImGui::PopID();
        }
    }
}

std::optional<std::size_t> Gallery::contents(const Documents& documents) {
    std::optional<std::size_t> picked;
    std::optional<std::size_t> hovered;
    const auto note = [&](std::size_t index, bool pressed) {
        if (pressed) picked = index;
        if (ImGui::IsItemHovered()) hovered = index;
        if (uses_touch()) tooltip(documents.scenes[index].scene.about);
    };
    const float full_width = ImGui::GetContentRegionAvail().x;
    if (uses_touch() || full_width < points(list_width + 4 * min_tile)) {
        // The two parts take turns, and the whole menu scrolls.
        part_ = tab_bar(gallery_parts, part_);
        part_ == Part::tiles ? draw_tiles(documents, note) : draw_lists(documents, note);
    } else {
        const float height = ImGui::GetIO().DisplaySize.y - points(84);
        ImGui::BeginChild("tiles", {full_width - points(list_width), height});
        draw_tiles(documents, note);
        ImGui::EndChild();
        ImGui::SameLine();
        ImGui::BeginChild("lists", {0, height});
        draw_lists(documents, note);
        ImGui::EndChild();
    }
    if (!uses_touch())
        draw_description(documents.scenes[hovered.value_or(documents.chosen_scene)].scene.about,
                         full_width);
    return picked;
}

const gl::Texture* Gallery::thumbnail(const std::string& id) {
    const auto [entry, is_new] = thumbnails_.try_emplace(id);
    std::optional<gl::Texture>& texture = entry->second;
    if (const auto picture = is_new ? render::thumbnail_of(id) : std::nullopt) {
        const glm::ivec2 size(picture->width, picture->height);
        texture.emplace().upload(picture->rgb, size, GL_RGB, {{0, 0}, size});
        texture->make_mipmaps();
    }
    return texture ? &*texture : nullptr;
}

} // namespace whorl::ui
