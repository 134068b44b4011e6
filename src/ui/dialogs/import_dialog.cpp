#include "ui/dialogs/import_dialog.h"

#include "io/images/text_image.h"
#include "ui/widgets/control_names.h"
#include "ui/widgets/controls.h"

#include <cmath>

namespace whorl::ui {
namespace {

using ImportSource = Importer::Source;

/// The label and the tooltip of each `ImportUse`.
constexpr auto use_texts = std::to_array<ControlText>({
    {"Ink", "Add as ink, which the flow then carries."},
    {"Obstacle", "Use as an obstacle. Opaque parts are solid; in a picture with no transparency, "
                 "dark parts are."},
    {"Background", "Show behind the ink."},
});

} // namespace

Rect ImportDialog::draw(live::LiveSession& live, const Rect& room) {
    if (importer_.source() != ImportSource::none && key_pressed(ImGuiKey_Escape)) importer_.close();
    if (importer_.source() == ImportSource::none) return {};
    if (const auto& preview = importer_.preview(); preview && previewed_ != importer_.serial()) {
        previewed_ = importer_.serial();
        const glm::ivec2 size(Importer::preview_width, Importer::preview_height);
        for (std::size_t i = 0; i < previews_.size(); ++i)
            if (!preview->images[i].empty())
                previews_[i].upload(preview->images[i], size, GL_RGB, {{0, 0}, size});
        const glm::ivec2 sides(preview->sprite.width, preview->sprite.height);
        sprite_.upload(preview->sprite.rgb, sides, GL_RGBA, {{0, 0}, sides});
    }
    const bool text = importer_.source() == ImportSource::text;
    const Rect area =
        draw_card(text ? "Add text" : "Import", room, 1, points(text ? 360 : 460), [&] {
            heading();
            if (text) text_box();
            const int count = text ? 2 : 3;
            const float width = std::floor(item_width(count));
            for (int i = 0; i < count; ++i) {
                if (i > 0) ImGui::SameLine();
                choice(static_cast<ImportUse>(i), width);
            }
            double percent = 100 * importer_.placement.zoom;
            if (slider(
                    {"Size",
                     "How large it is. You can also drag it on the canvas, and drag its corners."},
                    percent, {"%", {1, 1000}}, {5, 150}))
                importer_.placement.zoom = percent / 100;
            options(live);
        });
    // The text box gets all keys from the first frame on, even if it has lost the focus.
    if (text) ImGui::GetIO().WantTextInput = true;
    return area;
}

Rect ImportDialog::draw_placement(const render::Canvas& canvas, Vec2 box) {
    if (importer_.source() == ImportSource::none || !importer_.preview() ||
        previewed_ != importer_.serial())
        return {};
    const auto [low, high] = importer_.ink_bounds(box);
    const std::array corners{canvas.to_window({low.x, high.y}), canvas.to_window(high),
                             canvas.to_window({high.x, low.y}), canvas.to_window(low)};
    begin_bar("Placement", canvas.area(), IM_COL32(0, 0, 0, 70), {0, 0});
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const bool text = importer_.source() == ImportSource::text;
    list.AddImage(texture_id(sprite_.name()), to_imgui(corners[0]), to_imgui(corners[2]), {0, 0},
                  {1, 1}, text ? packed(importer_.color) : IM_COL32_WHITE);
    list.AddRect(to_imgui(corners[0]), to_imgui(corners[2]), colors::bright);
    for (const Vec2 corner : corners)
        list.AddRectFilled(to_imgui(corner - double{points(5)}),
                           to_imgui(corner + double{points(5)}), colors::bright, points(1));
    drag_placement(canvas, box, corners);
    ImGui::End();
    return canvas.area();
}

void ImportDialog::drag_placement(const render::Canvas& canvas, Vec2 box,
                                  std::span<const Vec2> corners) {
    ImGui::InvisibleButton("##placement", to_imgui(glm::max(canvas.area().size, 1.0)));
    name_control("Placement");
    const Vec2 pointer = from_imgui(ImGui::GetMousePos());
    if (ImGui::IsItemActivated())
        resizing_ = std::ranges::any_of(
            corners, [&](Vec2 corner) { return glm::distance(corner, pointer) < points(20); });
    if (!ImGui::IsItemActive() || ImGui::IsItemActivated()) return;
    Importer::Placement& placement = importer_.placement;
    const Vec2 to = canvas.to_world(pointer);
    if (resizing_) {
        const auto [low, high] = importer_.ink_bounds(box);
        const Vec2 half = (high - low) / 2.0;
        const double along =
            glm::dot(glm::abs(to - placement.centre * box), half) / glm::dot(half, half);
        placement.zoom = std::clamp(placement.zoom * along, 0.01, 10.0);
    } else {
        const Vec2 from = canvas.to_world(pointer - from_imgui(ImGui::GetIO().MouseDelta));
        placement.centre = glm::clamp(placement.centre + (to - from) / box, 0.0, 1.0);
    }
}

void ImportDialog::heading() {
    const bool text = importer_.source() == ImportSource::text;
    const float button_width = points(72);
    const std::string title =
        text ? "Add text" : std::filesystem::path(importer_.name()).filename().string();
    ImGui::AlignTextToFramePadding();
    write(shortened(title, item_width(1) - button_width - points(32)), colors::text, Font::strong);
    same_line_from_right(button_width);
    if (button("Cancel", button_width)) importer_.close();
}

void ImportDialog::text_box() {
    // The buffer is larger than the limit, so that too long a text is refused and not silently cut.
    std::array<char, 5 * io::max_text_characters> buffer{};
    importer_.name().copy(buffer.data(), buffer.size() - 1);
    const bool idle = !ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown() &&
                      !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    if (idle) ImGui::SetKeyboardFocusHere();
    const ImVec2 pad = ImGui::GetStyle().FramePadding;
    const ImVec2 at = ImGui::GetCursorScreenPos();
    if (ImGui::InputTextMultiline("##text", buffer.data(), buffer.size(),
                                  {item_width(1), 3 * ImGui::GetFontSize() + 3 * pad.y}))
        importer_.type(buffer.data());
    if (buffer[0] == '\0')
        write_at(*ImGui::GetForegroundDrawList(), {at.x + pad.x + points(3), at.y + pad.y}, 0,
                 "Type here. Enter starts a new line.", colors::muted);
    if (!importer_.error().empty())
        write_wrapped(sentence(importer_.error()), colors::warning, Font::small);
}

/// Draws a preview with its name under it, as one button.
void ImportDialog::choice(ImportUse use, float width) {
    const auto index = static_cast<std::size_t>(use);
    const auto& preview = importer_.preview();
    const bool lacks_solid = preview && use == ImportUse::obstacle && !preview->has_solid;
    const bool usable = preview && !lacks_solid;
    const ImVec2 low = ImGui::GetCursorScreenPos();
    const ImVec2 high(low.x + width, low.y + std::round(width * Importer::preview_height /
                                                        Importer::preview_width));
    if (ImGui::InvisibleButton(use_texts[index].label,
                               {width, high.y - low.y + ImGui::GetFrameHeight()}))
        importer_.accept(use);
    const ImVec2 end = ImGui::GetItemRectMax();
    const bool highlighted = usable && ImGui::IsItemHovered();
    name_control(std::string("Use as ") + use_texts[index].label);
    tooltip(use_texts[index].help);

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float round = points(6);
    const float middle = low.x + width / 2;
    list.AddRectFilled(low, end,
                       highlighted ? colors::accent
                       : usable    ? colors::fill
                                   : colors::control,
                       round);
    list.AddRectFilled(low, high, IM_COL32_BLACK, round, ImDrawFlags_RoundCornersTop);
    const bool text = importer_.source() == ImportSource::text;
    if (usable) {
        const ImU32 tint = text && use == ImportUse::ink ? packed(importer_.color) : IM_COL32_WHITE;
        list.AddImageRounded(texture_id(previews_[index].name()), low, high, {0, 0}, {1, 1}, tint,
                             round, ImDrawFlags_RoundCornersTop);
    } else if (!text) {
        write_at(list, {middle, (low.y + high.y - ImGui::GetFontSize()) / 2}, 0.5F,
                 lacks_solid ? "Nothing is solid" : "Reading…", colors::muted, Font::small);
    }
    list.AddRect(low, end, highlighted ? colors::bright : colors::control_hovered, round);
    write_at(list, {middle, high.y + ImGui::GetStyle().FramePadding.y}, 0.5F,
             use_texts[index].label, usable ? colors::text : colors::muted);
}

void ImportDialog::options(live::LiveSession& live) {
    const bool text = importer_.source() == ImportSource::text;
    if (text) {
        color_swatch(importer_.color);
        tooltip("The colour of the ink.");
        ImGui::SameLine();
    }
    toggle("Replace the ink", importer_.clears_ink,
           "First remove the ink in the box, and the initial ink that Reset would restore.");
    if (text || live.scene().show.background.name.empty()) return;
    same_line_from_right(points(170));
    if (!button("Remove the background", points(170))) return;
    live.submit(Backdrop{});
    importer_.close();
}

} // namespace whorl::ui
