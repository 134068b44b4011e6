#include "ui/widgets/text.h"

#include "base/strings.h"
#include "ui/widgets/touch_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>

namespace whorl::ui {

void write(std::string_view text, ImU32 color, Font face) {
    push_font(face);
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextUnformatted(text.data(), text.data() + text.size());
    ImGui::PopStyleColor();
    ImGui::PopFont();
}

std::string wrapped(std::string_view text, float width, Font face) {
    return word_wrap(text, [&](std::string_view line) { return size_of(line, face).x <= width; });
}

void write_wrapped(std::string_view text, ImU32 color, Font face) {
    ImGui::PushTextWrapPos(); // This breaks a word that is longer than a line.
    write(wrapped(text, ImGui::GetContentRegionAvail().x, face), color, face);
    ImGui::PopTextWrapPos();
}

void write_at(ImDrawList& list, ImVec2 at, float align, std::string_view text, ImU32 color,
              Font face) {
    if (text.empty()) return; // ImGui would take a null end to mean a C string.
    const ImVec2 size = size_of(text, face);
    list.AddText(font(face), size.y, {std::round(at.x - align * size.x), std::round(at.y)}, color,
                 text.data(), text.data() + text.size());
}

ImVec2 size_of(std::string_view text, Font face) {
    push_font(face);
    const ImVec2 size = ImGui::CalcTextSize(text.data(), text.data() + text.size());
    ImGui::PopFont();
    return size;
}

std::string shortened(std::string_view text, float width, Font face) {
    if (size_of(text, face).x <= width) return std::string(text);
    const auto starts_letter = [&](std::size_t i) { return (text[i] & 0xc0) != 0x80; };
    for (std::size_t kept = std::min<std::size_t>(text.size() / 2, 100); kept > 0; --kept) {
        std::size_t head = kept;
        std::size_t tail = text.size() - kept;
        while (head > 0 && !starts_letter(head)) --head;
        while (tail < text.size() && !starts_letter(tail)) ++tail;
        std::string cut = fmt::format("{}…{}", text.substr(0, head), text.substr(tail));
        if (size_of(cut, face).x <= width) return cut;
    }
    return "…";
}

std::string for_device(std::string_view hint) {
    return uses_touch() ? in_touch_words(hint) : std::string(hint);
}

std::string sentence(std::string message) {
    if (!message.ends_with('?')) message += '.';
    message.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(message.front())));
    return message;
}

} // namespace whorl::ui
