#include "ui/instruments/gallery.h"

#include "render/thumbnails.h"
#include "ui/widgets.h"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace whorl::ui {
namespace {

constexpr const char* menu = "Gallery";
constexpr float tile_shape = 0.625F; ///< Height over width.
// In points.
constexpr float least_tile = 120;
constexpr float list_width = 210;

bool has_tile(const SceneChoice& choice) {
    return choice.listed && !choice.is_lesson() && !choice.id.starts_with("check-");
}

/// The fewest that show all tiles without scrolling, unless that makes them too small.
int columns_for(int tiles, float width) {
    const float height = ImGui::GetIO().DisplaySize.y - points(100);
    for (int columns = 1;; ++columns) {
        const float pitch = width / static_cast<float>(columns);
        const int rows = (tiles + columns - 1) / columns;
        if (static_cast<float>(rows) * (pitch * tile_shape + points(24)) <= height ||
            width / static_cast<float>(columns + 1) < points(least_tile))
            return columns;
    }
}

/// A picture with its name under it. Returns true when it is picked.
bool tile(const SceneChoice& choice, const gl::Texture* picture, float width, bool chosen) {
    const ImVec2 low = ImGui::GetCursorScreenPos();
    const ImVec2 high(low.x + width, low.y + std::round(width * tile_shape));
    const bool pressed = ImGui::InvisibleButton("tile", {width, high.y - low.y + points(24)});
    const bool hovered = ImGui::IsItemHovered();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (picture) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): this is how ImGui takes a texture's name.
        list.AddImageRounded((ImTextureID)std::uintptr_t{picture->name()}, low, high, {0, 0},
                             {1, 1}, IM_COL32_WHITE, points(6));
    } else {
        list.AddRectFilled(low, high, IM_COL32_BLACK, points(6));
    }
    list.AddRect(low, high,
                 hovered  ? colors::text
                 : chosen ? colors::bright
                          : colors::well_hovered,
                 points(6), 0, points(hovered || chosen ? 2 : 1));
    list.PushClipRect(low, ImGui::GetItemRectMax(), true);
    write_at(list, {low.x + points(2), high.y + points(3)}, 0, choice.name,
             chosen ? colors::bright : colors::text);
    list.PopClipRect();
    return pressed;
}

} // namespace

void Gallery::draw(Workbench& bench) {
    if (bench.gallery_shown && !open_) ImGui::OpenPopup(menu);
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const float margin = points(8);
    const ImVec2 most(std::min(display.x - 2 * margin, points(1200)), display.y - 2 * margin);
    ImGui::SetNextWindowPos({display.x - margin, margin}, ImGuiCond_Always, {1, 0});
    ImGui::SetNextWindowSizeConstraints({most.x, 0}, most);
    open_ = ImGui::BeginPopup(menu, ImGuiWindowFlags_NoMove);
    if (open_) {
        const std::optional<std::size_t> picked = contents(bench);
        if (picked) bench.choose_scene(*picked);
        open_ = bench.gallery_shown && !picked;
        if (!open_) ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
    }
    bench.gallery_shown = open_;
}

std::optional<std::size_t> Gallery::contents(const Workbench& bench) {
    std::optional<std::size_t> picked;
    std::optional<std::size_t> hovered;
    const auto note = [&](std::size_t index, bool pressed) {
        if (pressed) picked = index;
        if (ImGui::IsItemHovered()) hovered = index;
    };
    const float gap = points(10);
    const float whole = ImGui::GetContentRegionAvail().x;
    const bool beside = whole > points(list_width + 4 * least_tile);
    const float room = whole - (beside ? points(list_width) + gap : 0);
    const auto tiles = std::count_if(bench.scenes.begin(), bench.scenes.end(), has_tile);
    const int columns = columns_for(static_cast<int>(tiles), room + gap);
    const float width = std::floor((room + gap) / static_cast<float>(columns) - gap);

    ImGui::BeginGroup();
    write("Scenes", colors::muted, Font::small);
    int count = 0;
    for (std::size_t i = 0; i < bench.scenes.size(); ++i) {
        const SceneChoice& choice = bench.scenes[i];
        if (!has_tile(choice)) continue;
        if (count++ % columns != 0) ImGui::SameLine(0, gap);
        ImGui::PushID(static_cast<int>(i));
        note(i, tile(choice, thumbnail(choice), width, i == bench.chosen_scene));
        ImGui::PopID();
    }
    ImGui::EndGroup();

    if (beside) ImGui::SameLine(0, 2 * gap);
    ImGui::BeginGroup();
    for (const bool lessons : {true, false}) {
        count = 0;
        for (std::size_t i = 0; i < bench.scenes.size(); ++i) {
            const SceneChoice& choice = bench.scenes[i];
            if (!choice.listed || has_tile(choice) || choice.is_lesson() != lessons) continue;
            if (count++ == 0)
                write(lessons ? "Lessons" : "Checks against published results", colors::muted,
                      Font::small);
            const std::string number = lessons ? std::to_string(count) + ".  " : "";
            note(i, list_item(static_cast<int>(i), number + choice.name, i == bench.chosen_scene));
        }
        ImGui::Spacing();
    }
    ImGui::EndGroup();

    // Two lines are kept for the words, so that the menu holds still.
    const ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::Dummy({1, 2 * ImGui::GetFontSize()});
    const std::string& about = bench.scenes[hovered.value_or(bench.chosen_scene)].scene.about;
    const ImVec4 clip(at.x, at.y, at.x + whole, ImGui::GetItemRectMax().y);
    ImGui::GetWindowDrawList()->AddText(ImGui::GetFont(), ImGui::GetFontSize(), at, colors::muted,
                                        about.c_str(), nullptr, whole, &clip);
    return picked;
}

const gl::Texture* Gallery::thumbnail(const SceneChoice& choice) {
    const auto [entry, is_new] = thumbnails_.try_emplace(choice.id);
    std::optional<gl::Texture>& texture = entry->second;
    if (const auto picture = is_new ? render::thumbnail_of(choice.id) : std::nullopt) {
        const glm::ivec2 size(picture->width, picture->height);
        texture.emplace().upload(picture->rgb, size, GL_RGB, {{0, 0}, size});
    }
    return texture ? &*texture : nullptr;
}

} // namespace whorl::ui
