#include "ui/widgets/theme.h"

#include "base/embedded_file.h"

#include <array>
#include <cmath>

namespace whorl {

std::span<const EmbeddedFile> embedded_fonts();

namespace ui {
namespace {

static_assert(colors::rgba(1, 2, 3, 4) == IM_COL32(1, 2, 3, 4));

/// The size of each `Font`, in points.
constexpr std::array<float, 4> font_sizes{16, 14, 16, 24};

/// `scale` is the height in pixels of a point.
void load_fonts(float scale) {
    // Latin, Greek, Cyrillic, punctuation, minus and infinity. A title needs only Latin, and all
    // the rest at its size would hold up the first frame.
    static constexpr auto glyphs =
        std::to_array<ImWchar>({0x20, 0x17f, 0x370, 0x3ff, 0x400, 0x45f, 0x2010, 0x2027, 0x2212,
                                0x2212, 0x221e, 0x221e, 0});
    ImGuiIO& io = ImGui::GetIO();
    io.Fonts->Clear();
    const auto files = embedded_fonts();
    for (std::size_t i = 0; i < font_sizes.size(); ++i) {
        ImFontConfig config;
        config.SizePixels = std::round(font_sizes[i] * scale);
        if (files.empty()) {
            config.SizePixels = std::round(config.SizePixels * 0.8F); // The fallback is wider.
            io.Fonts->AddFontDefault(&config);
            continue;
        }
        const std::string_view bytes =
            files[i < static_cast<std::size_t>(Font::strong) ? 0 : 1].bytes;
        config.FontDataOwnedByAtlas = false;
        config.OversampleH = 2;
        config.RasterizerMultiply = 1.15F;
        io.Fonts->AddFontFromMemoryTTF(
            const_cast<char*>(bytes.data()), static_cast<int>(bytes.size()), config.SizePixels,
            &config, i == static_cast<std::size_t>(Font::title) ? nullptr : glyphs.data());
    }
}

/// Returns a font's height in window coordinates.
float height_of(const ImFont& face) {
#if IMGUI_VERSION_NUM < 19200
    return face.FontSize * ImGui::GetIO().FontGlobalScale;
#else
    return face.LegacySize;
#endif
}

void set_colors(ImGuiStyle& style) {
    const auto paint = [&](ImU32 color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts)
            style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
    };
    paint(colors::text, {ImGuiCol_Text});
    paint(colors::muted, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
    paint(colors::panel, {ImGuiCol_WindowBg, ImGuiCol_ScrollbarBg});
    paint(colors::popup, {ImGuiCol_PopupBg});
    paint(colors::border, {ImGuiCol_Border, ImGuiCol_ScrollbarGrab, ImGuiCol_ScrollbarGrabHovered});
    paint(colors::control, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Separator});
    paint(colors::control_hovered, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive,
                                    ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered});
    paint(colors::fill, {ImGuiCol_Header, ImGuiCol_TextSelectedBg});
    paint(colors::accent, {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive});
    paint(faded(colors::background, 170), {ImGuiCol_ModalWindowDimBg});
    paint(colors::bright, {ImGuiCol_CheckMark});
}

} // namespace

void apply_theme(float scale, [[maybe_unused]] float density, bool touch) {
#if IMGUI_VERSION_NUM < 19200
    load_fonts(scale * density);
    ImGui::GetIO().FontGlobalScale = 1 / density;
#else
    load_fonts(scale); // These versions rasterise the glyphs for the density themselves.
#endif
    ImGuiStyle style;
    style.WindowPadding = {14, 12};
    style.FramePadding = {9, touch ? 12.0F : 5.0F};
    style.ItemSpacing = {6, 5};
    style.ItemInnerSpacing = {8, 4};
    style.CellPadding = {8, 3};
    style.FrameRounding = 5;
    style.PopupRounding = 7;
    style.WindowRounding = 7;
    style.ScrollbarSize = touch ? 7 : 10;
    style.ScaleAllSizes(scale);
    set_colors(style);
    ImGui::GetStyle() = style;
    ImGuiIO& io = ImGui::GetIO();
    io.ConfigFlags &= ~ImGuiConfigFlags_IsTouchScreen;
    if (touch) io.ConfigFlags |= ImGuiConfigFlags_IsTouchScreen;
}

bool uses_touch() {
    return (ImGui::GetIO().ConfigFlags & ImGuiConfigFlags_IsTouchScreen) != 0;
}

float points(float length) {
    const float body = height_of(*font(Font::body));
    return length * body / (font_sizes[0] * (embedded_fonts().empty() ? 0.8F : 1));
}

ImFont* font(Font which) {
    return ImGui::GetIO().Fonts->Fonts[static_cast<int>(which)];
}

void push_font(Font which) {
#if IMGUI_VERSION_NUM < 19200
    ImGui::PushFont(font(which));
#else
    ImGui::PushFont(font(which), height_of(*font(which)));
#endif
}

} // namespace ui
} // namespace whorl
