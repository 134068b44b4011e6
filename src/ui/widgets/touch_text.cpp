#include "ui/widgets/touch_text.h"

#include <array>
#include <utility>

namespace whorl::ui {
namespace {

/// Each phrase, and what takes its place. They are replaced in this order.
constexpr auto touch_phrases = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{" The right button only stirs.", ""},
     {" The right button heats.", ""},
     {" The right button cools.", ""},
     {" The right button lays it.", ""},
     {" The right button lights it.", " Its options switch to lighting it."},
     {", or with the right button light it.", ", or light it."},
     {" The right button removes it.", ""},
     {" The right button pours.", ""},
     {", or with the right button a drain", " or a drain"},
     {" Right-click for a drain.", ""},
     {", right-click for a tap", ""},
     {" Ctrl+Left and Ctrl+Right do this too.", ""},
     {" The right button pushes.", ""},
     {" The right button pulls.", ""},
     {" In 2D, the right button does this too.", ""},
     {", or with the right button a light one", " or a light one"},
     {", right-click for a heavy one", ""},
     {", right-click for a light one", ""},
     {"Right-click to type", "Hold to type"},
     {"Space replays", "Resume replays"},
     {" Ctrl+S saves it, and Space resumes.", ""},
     {" Space resumes.", ""},
     {" Ctrl+Shift+Z does this too.", ""},
     {"Ctrl+Z ", "Undo "},
     {" Tab hides the panel, and F11 fills the screen.", ""},
     {"Tab brings the panel back", "The button in the corner brings the panel back"},
     {"Then press G to race the solvers.", "Then race the solvers, under All controls and Lab."},
     {"Shift+Left and Shift+Right move by one second.\n", ""},
     {"Shift+F changes the selected obstacle.", ""},
     {"Press O again for the next shape.", ""},
     {"\nV switches between Classic and Vivid.", ""},
     {" The keys [ and ] change it too.", ""},
     {"Select tool (A)", "Select tool"},
     {"List every key.", "List the gestures and every command."},
     {"Click ", "Tap "},
     {" click ", " tap "},
     {" click.", " tap."}});

} // namespace

std::string in_touch_words(std::string_view text) {
    std::string result(text);
    for (const auto& [phrase, replacement] : touch_phrases)
        for (std::size_t at = 0; (at = result.find(phrase, at)) != std::string::npos;
             at += replacement.size())
            result.replace(at, phrase.size(), replacement);
    return result;
}

} // namespace whorl::ui
