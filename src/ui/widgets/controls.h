#pragma once

#include "base/function_ref.h"
#include "scene/keys/parameter_tables.h"
#include "ui/widgets/numbers.h"
#include "ui/widgets/text.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace whorl::ui {

/// The label of a control, and the sentence that explains it.
struct ControlText {
    const char* label;
    const char* help;
};

/// Returns the width of each of `count` items that share the rest of the line.
[[nodiscard]] float item_width(int count);

/// Lays out items side by side so that they fill the line. Further items start another row.
class RowLayout {
public:
    /// Gives each of `count` items the same width.
    explicit RowLayout(int count) : widths_(count, item_width(count)) {}
    /// Leaves the same space around each label.
    explicit RowLayout(const std::vector<std::string_view>& labels, Font face = Font::body);

    /// Moves the cursor to the next item, and returns that item's width.
    float next();

private:
    std::vector<float> widths_;
    std::size_t next_ = 0;
};

/// Shows `help` when the pointer rests on the last item, until that item is used.
void tooltip(std::string_view help, std::string_view footnote = {});

/// The formula that a slider shows in place of its number.
struct TypedFormula {
    std::string text; ///< It is empty while the value is a plain number.
    /// Sets the value to a typed formula or number. Throws `InputError` if that is faulty.
    FunctionRef<void(const std::string&)> set;
};

// Each control returns true when the user has clicked it or changed its value.

/// Draws a slider that holds its own label and value. A right click opens a box in which any value
/// within the limits can be typed. A width of 0 fills the rest of the line. With `formula`, a
/// formula can be typed too. A slider that has one cannot be dragged.
bool slider(const ParameterInfo& info, double& value, bool integer = false, float width = 0,
            const TypedFormula* formula = nullptr);
inline bool slider(ControlText text, double& value, NumberKind kind, SliderRange range) {
    return slider(number_key("", text.label, kind, range, text.help), value);
}
/// Draws a check box. Its tooltip names `key`, if the value is that of a scene key.
bool toggle(std::string_view label, bool& value, std::string_view help, std::string_view key = {});
/// Draws a square of the colour, which opens a colour picker.
bool color_swatch(Color& color);
/// Draws a button. A width of 0 fits the label.
bool button(const char* label, float width, bool highlighted = false,
            ImU32 highlight = colors::accent);
/// Draws a heading with a Close button at the end of its line.
bool closable_heading(std::string_view text);
bool tab(const char* label, float width, bool open, Font face);
/// The usual font, or the small one if the labels would not fit in a row otherwise.
[[nodiscard]] Font font_for_row(const std::vector<std::string_view>& labels);

/// Draws a tab for each value of an enum, from a table whose rows have a `label` and a `help`.
/// Returns the value that is open afterwards.
template <class Table, class Enum>
[[nodiscard]] Enum tab_bar(const Table& tabs, Enum open) {
    std::vector<std::string_view> labels(tabs.size());
    std::ranges::transform(tabs, labels.begin(), [](const auto& one) { return one.label; });
    const Font face = font_for_row(labels);
    RowLayout row(labels, face);
    for (std::size_t i = 0; i < tabs.size(); ++i) {
        const auto value = static_cast<Enum>(i);
        if (tab(tabs[i].label, row.next(), value == open, face)) open = value;
        tooltip(tabs[i].help);
    }
    return open;
}

/// Draws a drop-down list with `label` on its left and `value` on its right. If it returns true,
/// the list is open: add its items and call `ImGui::EndCombo`.
bool begin_list(const char* id, std::string_view label, std::string_view value, float width,
                bool highlighted = false);
/// Draws an item of a list or a menu, with `hint` on its right. If a `reason` is given, the item is
/// disabled and its tooltip shows the reason.
bool list_item(int id, std::string_view text, bool picked, std::string_view hint = {},
               std::string_view reason = {});

/// Whether the key went down in this frame. Auto-repeat does not count.
[[nodiscard]] bool key_pressed(ImGuiKey key);

} // namespace whorl::ui
