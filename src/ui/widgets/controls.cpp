#include "ui/widgets/controls.h"

#include "ui/widgets/card.h"
#include "ui/widgets/control_names.h"
#include "whorl/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <limits>

namespace whorl::ui {
namespace {

constexpr float tooltip_delay = 0.35F; // Seconds.

/// Whether the pointer has rested on the last item. Tooltips wait for this, so that they do not
/// hide the flow while a control is being tried.
bool hover_has_lasted() {
    enum : ImGuiID { last_position = 1, last_frame, time_rested };
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const ImVec2 corner = ImGui::GetItemRectMin(); // An item is identified by its position.
    const int position = static_cast<int>(corner.y) * 16384 + static_cast<int>(corner.x);
    const bool stayed = storage.GetInt(last_position) == position &&
                        storage.GetInt(last_frame) + 1 == ImGui::GetFrameCount();
    float rested = stayed ? storage.GetFloat(time_rested) + ImGui::GetIO().DeltaTime : 0;
    if (ImGui::IsAnyItemActive()) rested = -std::numeric_limits<float>::infinity();
    storage.SetInt(last_position, position);
    storage.SetInt(last_frame, ImGui::GetFrameCount());
    storage.SetFloat(time_rested, rested);
    return rested > (uses_touch() ? long_press_seconds : tooltip_delay);
}

/// Returns the symbol that follows the number on a slider. Other units are named in the tooltip.
std::string_view symbol_of(std::string_view unit) {
    if (unit == "degrees") return "°";
    if (unit == "degrees/s") return "°/s";
    return unit == "×" || unit == "%" ? unit : "";
}

/// An invisible ImGui slider from 0 to 1 handles the mouse.
void drag_bar(const ParameterInfo& info, double& value, bool integer, float width) {
    auto fraction = static_cast<float>(slider_fraction(info.slider, value));
    ImGui::PushStyleColor(ImGuiCol_SliderGrab, 0);
    ImGui::PushStyleColor(ImGuiCol_SliderGrabActive, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_GrabMinSize, 1);
    ImGui::SetNextItemWidth(width);
    if (ImGui::SliderFloat("##bar", &fraction, 0, 1, "",
                           ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat))
        value = slider_value(info.slider, fraction, integer);
#if IMGUI_VERSION_NUM >= 18700
    // These versions give a drag's last move and its release in one frame, and a slider then
    // ignores the move. The grab's centre stops 2.5 pixels from each end.
    if (ImGui::IsItemDeactivated() && ImGui::GetIO().MouseDelta.x != 0) {
        const float along = ImGui::GetIO().MousePos.x - ImGui::GetItemRectMin().x - 2.5F;
        value = slider_value(info.slider, std::clamp(along / (width - 5), 0.0F, 1.0F), integer);
    }
#endif
    ImGui::PopStyleVar();
    ImGui::PopStyleColor(2);
}

void draw_bar(const ParameterInfo& info, double value, bool integer) {
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    const ImGuiStyle& style = ImGui::GetStyle();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto x_of = [&](double number) {
        return std::lerp(low.x, high.x, static_cast<float>(slider_fraction(info.slider, number)));
    };
    // The bar grows from zero, to either side.
    list.PushClipRect({x_of(std::min(value, 0.0)), low.y}, {x_of(std::max(value, 0.0)), high.y},
                      true);
    list.AddRectFilled(low, high, ImGui::IsItemActive() ? colors::accent : colors::fill,
                       style.FrameRounding);
    list.PopClipRect();

    if (info.slider.min < 0)
        list.AddRectFilled({x_of(0) - points(0.5F), high.y - points(4)},
                           {x_of(0) + points(0.5F), high.y}, colors::border);

    const float top = low.y + style.FramePadding.y;
    const std::string number = integer ? fmt::format("{:.0f}", value) : short_number(value);
    write_at(list, {low.x + style.FramePadding.x, top}, 0, info.label, colors::text);
    write_at(list, {high.x - style.FramePadding.x, top}, 1,
             number + std::string(symbol_of(info.unit)), colors::text);
}

/// Draws a formula in place of a slider's bar and number.
void draw_formula(const ParameterInfo& info, std::string_view formula) {
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    const ImVec2 pad = ImGui::GetStyle().FramePadding;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float width = high.x - low.x - 3 * pad.x;
    // Where room is short, the label of a component is only its axis.
    std::string_view label = info.label;
    if (size_of(label).x + size_of(formula).x > width && label.rfind(' ') + 2 == label.size())
        label.remove_prefix(label.size() - 1);
    const float room = width - size_of(label).x;
    write_at(list, {low.x + pad.x, low.y + pad.y}, 0, label, colors::text);
    write_at(list, {high.x - pad.x, low.y + pad.y}, 1, shortened(formula, room), colors::good);
}

/// Takes typed text as a number or as a formula. Returns what is wrong with it, if anything is.
std::string take_typed(const std::string& text, const ParameterInfo& info, double& value,
                       bool integer, const TypedFormula* formula) {
    char* end = nullptr;
    double typed = std::strtod(text.c_str(), &end);
    const bool is_number = end != text.c_str() && std::isfinite(typed) &&
                           std::string_view(end).find_first_not_of(' ') == std::string_view::npos;
    if (!is_number && (!formula || text.empty())) return "Type a number.";
    typed = std::clamp(integer ? std::round(typed) : typed, info.limits.min, info.limits.max);
    try {
        if (formula) formula->set(is_number ? fmt::format("{}", typed) : text);
    } catch (const InputError& error) {
        // A fault in the formula itself needs no list of all that the key accepts.
        const std::string_view message = error.what();
        const std::size_t place = message.find("at character ");
        return std::string(message.substr(place == std::string_view::npos ? 0 : place));
    }
    if (is_number) value = typed;
    return "";
}

/// Draws the box for typing. It stays open while the text is faulty, and says what is wrong.
/// Returns true when it takes the text.
bool type_value(const ParameterInfo& info, double& value, bool integer,
                const TypedFormula* formula) {
    // A phone's keyboard covers the lower part of the screen.
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    if (uses_touch())
        ImGui::SetNextWindowPos({display.x / 2, points(8)}, ImGuiCond_Always, {0.5F, 0});
    if (!ImGui::BeginPopup("type")) return false;
    // Only one such box is open at a time. ImGui would forget the text when Enter is pressed.
    static std::string text;
    static std::string error;
    if (ImGui::IsWindowAppearing()) {
        text = formula && !formula->text.empty() ? formula->text : fmt::format("{:g}", value);
        error.clear();
    }
    const float width =
        std::min(points(formula || uses_touch() ? 320 : 230), display.x - points(44));
    write(fmt::format("{}, from {:g} to {:g}", info.label, info.limits.min, info.limits.max),
          colors::muted, Font::small);
    if (formula)
        write(info.variables == "t" ? "Or a formula of t, such as 0.5 + 0.1*sin(2*pi*t)"
                                    : "Or a formula of t, x and y, such as y*(1 + sin(t))",
              colors::muted, Font::small);
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(width);
    text.resize(text.size() + 256); // This is the room for one frame's typing or pasting.
    const bool entered =
        ImGui::InputText("##value", text.data(), text.size(),
                         ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll |
                             (formula ? 0 : ImGuiInputTextFlags_CharsScientific));
    text.resize(text.find('\0'));
    if (entered) error = take_typed(text, info, value, integer, formula);
    if (entered && !error.empty())
        ImGui::SetKeyboardFocusHere(-1);
    else if (entered || key_pressed(ImGuiKey_Escape))
        ImGui::CloseCurrentPopup();
    if (!error.empty())
        write(wrapped(sentence(error), width, Font::small), colors::warning, Font::small);
    // The long press that opens this box would otherwise have shown the tooltip.
    if (uses_touch())
        write(wrapped(for_device(info.help), width, Font::small), colors::text, Font::small);
    ImGui::EndPopup();
    return entered && error.empty();
}

/// The tooltip goes to the left of the panel, so that it covers no control, or else above a finger.
void place_tooltip() {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    const float left =
        std::min(ImGui::GetWindowPos().x, display.x - points(panel_width + tool_bar_width));
    if (left > points(320) && !uses_touch()) {
        const float middle = (low.y + high.y) / 2;
        ImGui::SetNextWindowPos({left - points(8), middle}, ImGuiCond_Always,
                                {1, middle / display.y});
    } else if (uses_touch()) {
        const float middle = (low.x + high.x) / 2;
        const bool above = low.y > std::min(points(240), display.y / 2);
        ImGui::SetNextWindowPos({middle, above ? low.y - points(12) : high.y + points(24)},
                                ImGuiCond_Always, {middle / display.x, above ? 1.0F : 0});
    }
}

} // namespace

void tooltip(std::string_view help, std::string_view footnote) {
    if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || !hover_has_lasted()) return;
    place_tooltip();
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(points(290));
    const float width = points(290) - ImGui::GetCursorPosX();
    write(wrapped(for_device(help), width));
    const std::string note = for_device(footnote);
    if (!note.empty()) write(wrapped(note, width, Font::small), colors::muted, Font::small);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool slider(const ParameterInfo& info, double& value, bool integer, float width,
            const TypedFormula* formula) {
    const double before = value;
    const std::string shown = formula ? formula->text : "";
    const bool has_formula = !shown.empty();
    if (width <= 0) width = item_width(1);
    ImGui::PushID(fmt::format("{} {}", info.key, info.label).c_str());
    if (has_formula) {
        if (button("##formula", width)) ImGui::OpenPopup("type");
        draw_formula(info, shown);
    } else {
        drag_bar(info, value, integer, width);
        draw_bar(info, value, integer);
    }
    name_control(info.label);
    const bool has_unit = !info.unit.empty() && symbol_of(info.unit).empty();
    const std::string use = has_formula ? shown + "\nClick to edit the formula."
                            : formula   ? "Right-click to type a value or a formula."
                                        : "Right-click to type a value.";
    tooltip(info.help, fmt::format("{}{}{}{}{}", info.key, has_unit ? ", in " : "",
                                   has_unit ? info.unit : "", info.key.empty() ? "" : "\n", use));
    ImGui::OpenPopupOnItemClick("type", ImGuiPopupFlags_MouseButtonRight);
    const bool typed = type_value(info, value, integer, formula);
    ImGui::PopID();
    return value != before || (formula && typed);
}

bool begin_list(const char* id, std::string_view label, std::string_view value, float width,
                bool highlighted) {
    ImDrawList& list = *ImGui::GetWindowDrawList(); // An open list changes the draw list.
    const ImVec2 low = ImGui::GetCursorScreenPos();
    const ImVec2 high(low.x + width, low.y + ImGui::GetFrameHeight());
    const ImVec2 pad = ImGui::GetStyle().FramePadding;
    name_control(label.empty() ? id : label, {from_imgui(low), from_imgui(high) - from_imgui(low)});
    ImGui::SetNextItemWidth(width);
    ImGui::PushStyleColor(ImGuiCol_FrameBg, highlighted ? colors::accent : colors::control);
    ImGui::PushStyleColor(ImGuiCol_FrameBgHovered,
                          highlighted ? colors::accent : colors::control_hovered);
    const bool open =
        ImGui::BeginCombo(id, "", ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLargest);
    ImGui::PopStyleColor(2);

    const ImVec2 tip(high.x - points(11), (low.y + high.y) / 2 + points(3));
    list.AddTriangleFilled({tip.x - points(4), tip.y - points(5)},
                           {tip.x + points(4), tip.y - points(5)}, tip, colors::text);
    const float right = tip.x - points(8);
    list.PushClipRect(low, {right + points(2), high.y}, true);
    write_at(list, {low.x + pad.x, low.y + pad.y}, 0, label, colors::text);
    write_at(list, {right, low.y + pad.y}, 1, value, colors::bright);
    list.PopClipRect();
    return open;
}

bool list_item(int id, std::string_view text, bool picked, std::string_view hint,
               std::string_view reason) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float needed = size_of(text).x + (hint.empty() ? 0 : size_of(hint).x + points(24));
    ImGui::Dummy({std::min(needed, points(420)), 0}); // The list grows to hold it.
    const float right = at.x + ImGui::GetContentRegionAvail().x;
    ImGui::SetCursorScreenPos(at);
    ImGui::PushID(id);
    const float height = points(uses_touch() ? 35 : 19);
    const float top = at.y + height / 2 - points(8.5F);
    const bool pressed = ImGui::Selectable(
        "##item", picked, reason.empty() ? 0 : ImGuiSelectableFlags_Disabled, {0, height});
    ImGui::PopID();
    name_control(text);
    if (!reason.empty()) tooltip(reason);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    write_at(list, {at.x, top}, 0, text, reason.empty() ? colors::text : colors::muted);
    write_at(list, {right, top}, 1, hint, colors::muted);
    return pressed;
}

bool toggle(std::string_view label, bool& value, std::string_view help, std::string_view key) {
    const bool changed = ImGui::Checkbox(std::string(label).c_str(), &value);
    name_control(label);
    tooltip(help, key);
    return changed;
}

bool color_swatch(Color& color) {
    std::array rgb{color.red, color.green, color.blue};
    bool changed = false;
    if (ImGui::BeginPopup("picker")) {
        ImGui::SetNextItemWidth(points(220));
        changed = ImGui::ColorPicker3(
            "##color", rgb.data(),
            ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_DisplayHex |
                ImGuiColorEditFlags_NoSmallPreview | ImGuiColorEditFlags_NoOptions);
        ImGui::EndPopup();
    }
    for (float& channel : rgb) channel = std::clamp(channel, 0.0F, 1.0F);
    if (changed) color = {rgb[0], rgb[1], rgb[2]};
    if (ImGui::ColorButton("##swatch", {rgb[0], rgb[1], rgb[2], 1},
                           ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop))
        ImGui::OpenPopup("picker");
    return changed;
}

float item_width(int count) {
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    return (ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(count) - gap;
}

RowLayout::RowLayout(const std::vector<std::string_view>& labels, Font face)
    : RowLayout(static_cast<int>(labels.size())) {
    float mean = 0;
    for (const std::string_view label : labels)
        mean += size_of(label, face).x / static_cast<float>(labels.size());
    for (std::size_t i = 0; i < labels.size(); ++i) widths_[i] += size_of(labels[i], face).x - mean;
}

float RowLayout::next() {
    const std::size_t column = next_++ % widths_.size();
    if (column > 0) ImGui::SameLine();
    return widths_[column];
}

bool key_pressed(ImGuiKey key) {
#if IMGUI_VERSION_NUM < 18700
    return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key), false);
#else
    return ImGui::IsKeyPressed(key, false);
#endif
}

bool button(const char* label, float width, bool highlighted, ImU32 highlight) {
    ImGui::PushStyleColor(ImGuiCol_Button, highlighted ? highlight : colors::control);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                          highlighted ? highlight : colors::control_hovered);
    // A label in a tight button stays in its middle.
    const ImVec2 pad = ImGui::GetStyle().FramePadding;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {width > 0 ? 0 : pad.x, pad.y});
    const bool pressed = ImGui::Button(label, {width, 0});
    name_control(label);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor(2);
    return pressed;
}

bool closable_heading(std::string_view text) {
    ImGui::AlignTextToFramePadding();
    write(text, colors::text, Font::strong);
    same_line_from_right(points(72));
    return button("Close", points(72));
}

Font font_for_row(const std::vector<std::string_view>& labels) {
    float width = -ImGui::GetStyle().ItemSpacing.x;
    for (const std::string_view label : labels)
        width += size_of(label).x + ImGui::GetStyle().ItemSpacing.x;
    return width > ImGui::GetContentRegionAvail().x ? Font::small : Font::body;
}

bool tab(const char* label, float width, bool open, Font face) {
    const float height = ImGui::GetFrameHeight();
    ImGui::PushStyleColor(ImGuiCol_Button, 0);
    ImGui::PushStyleColor(ImGuiCol_Text, open ? colors::text : colors::muted);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    push_font(face);
    const bool pressed = ImGui::Button(label, {width, height});
    ImGui::PopFont();
    name_control(label);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor(2);
    const ImVec2 end = ImGui::GetItemRectMax();
    ImGui::GetWindowDrawList()->AddRectFilled({end.x - width, end.y - points(2)}, end,
                                              open ? colors::bright : colors::control);
    return pressed;
}

} // namespace whorl::ui
