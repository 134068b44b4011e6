#include "ui/widgets/gui_platform.h"

#include "base/overloaded.h"
#include "gl/web/page_input.h"
#include "ui/widgets/theme.h"
#include "ui/widgets/web/finger_pointer.h"

#include <GLFW/glfw3.h>
#include <glm/common.hpp>
#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <cfloat>
#include <chrono>
#include <utility>

namespace whorl::ui {
namespace {

/// The keys of a text box. A paste comes as typed text.
constexpr auto editing_keys =
    std::to_array<std::pair<ImGuiKey, int>>({{ImGuiKey_Tab, GLFW_KEY_TAB},
                                             {ImGuiKey_LeftArrow, GLFW_KEY_LEFT},
                                             {ImGuiKey_RightArrow, GLFW_KEY_RIGHT},
                                             {ImGuiKey_UpArrow, GLFW_KEY_UP},
                                             {ImGuiKey_DownArrow, GLFW_KEY_DOWN},
                                             {ImGuiKey_Home, GLFW_KEY_HOME},
                                             {ImGuiKey_End, GLFW_KEY_END},
                                             {ImGuiKey_Delete, GLFW_KEY_DELETE},
                                             {ImGuiKey_Backspace, GLFW_KEY_BACKSPACE},
                                             {ImGuiKey_Enter, GLFW_KEY_ENTER},
                                             {ImGuiKey_Escape, GLFW_KEY_ESCAPE},
                                             {ImGuiKey_A, GLFW_KEY_A},
                                             {ImGuiKey_C, GLFW_KEY_C},
                                             {ImGuiKey_X, GLFW_KEY_X},
                                             {ImGuiKey_Y, GLFW_KEY_Y},
                                             {ImGuiKey_Z, GLFW_KEY_Z}});

bool edits_text(const gl::KeyPressed& press) {
    return (press.control || press.key >= GLFW_KEY_ESCAPE) &&
           std::ranges::count(editing_keys, press.key, &std::pair<ImGuiKey, int>::second) > 0;
}

const char* cursor_name() {
    if (ImGui::GetMouseCursor() == ImGuiMouseCursor_TextInput) return "text";
    return ImGui::GetIO().WantCaptureMouse ? "default" : "crosshair";
}

} // namespace

struct GuiPlatform::State {
    explicit State(gl::Window& its_window) : window(its_window) {}

    void replay();
    void update_page();

    gl::Window& window;
    std::deque<gl::Event> queue;
    FingerPointer finger{queue};
    std::chrono::steady_clock::time_point last_frame = std::chrono::steady_clock::now();
    std::string_view cursor;
    std::optional<Vec2> caret;
};

// ImGui 1.86 samples its input once a frame. So that it misses nothing at a low frame rate, each
// frame takes events only up to the next press or release of a button or a key.
void GuiPlatform::State::replay() {
    enum class Use { taken, ends_frame, waits };
    ImGuiIO& io = ImGui::GetIO();
    std::ranges::fill(io.KeysDown, false);
    io.KeyCtrl = io.KeyShift = false;
    const Vec2 seen = from_imgui(io.MousePos);
    const Overloaded use{
        [&](const gl::PointerMoved& move) { return io.MousePos = to_imgui(move.at), Use::taken; },
        [&](gl::PointerLeft) { return io.MousePos = {-FLT_MAX, -FLT_MAX}, Use::taken; },
        [&](const gl::ButtonChanged& change) {
            io.MousePos = to_imgui(glm::floor(change.at));
            // A slider must see the pointer arrive before it sees the release.
            if (!change.down && from_imgui(io.MousePos) != seen) return Use::waits;
            io.MouseDown[change.button] = change.down;
            return Use::ends_frame;
        },
        [&](const gl::Scrolled& scroll) {
            return io.MouseWheel += static_cast<float>(scroll.notches), Use::taken;
        },
        [&](const gl::TextTyped& typed) {
            return io.AddInputCharactersUTF8(typed.text.c_str()), Use::taken;
        },
        [&](const gl::KeyPressed& press) {
            if (!io.InputQueueCharacters.empty()) return Use::waits;
            io.KeysDown[press.key] = true;
            io.KeysDownDuration[press.key] =
                -1; // It is a new press, even if the last was the same.
            io.KeyCtrl = press.control;
            io.KeyShift = press.shift;
            return Use::ends_frame;
        },
        [](const auto&) { return Use::taken; }};
    for (Use last = Use::taken; last == Use::taken && !queue.empty();) {
        last = std::visit(use, queue.front());
        if (last != Use::waits) queue.pop_front();
    }
}

void GuiPlatform::State::update_page() {
    if (const char* const name = cursor_name(); std::exchange(cursor, name) != name)
        gl::set_cursor(name);
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    std::optional<Vec2> now;
    if (context.WantTextInputNextFrame == 1)
        now = from_imgui(context.PlatformImePos) / Vec2(window.size());
    if (std::exchange(caret, now) != now) gl::set_caret(now);
}

GuiPlatform::GuiPlatform(gl::Window& window) : state_(std::make_unique<State>(window)) {
    ImGuiIO& io = ImGui::GetIO();
    for (const auto& [key, code] : editing_keys) io.KeyMap[key] = code;
    io.SetClipboardTextFn = [](void*, const char* text) { gl::copy_to_clipboard(text); };
}

GuiPlatform::~GuiPlatform() {
    gl::set_caret(std::nullopt);
}

const char* GuiPlatform::glsl_version() {
    return "#version 300 es";
}

void GuiPlatform::new_frame(std::span<const gl::Event> events) {
    State& state = *state_;
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = to_imgui(state.window.size());
    const auto now = std::chrono::steady_clock::now();
    const std::chrono::duration<float> elapsed = now - std::exchange(state.last_frame, now);
    io.DeltaTime = std::max(elapsed.count(), 1e-3F); // Browsers round their clocks.
    state.update_page();

    for (const gl::Event& event : events) {
        const auto* const press = std::get_if<gl::KeyPressed>(&event);
        if (const auto* const touch = std::get_if<gl::Touched>(&event))
            state.finger.handle(*touch);
        else if (!press || (edits_text(*press) && !(press->repeat && !state.queue.empty())))
            state.queue.push_back(event);
    }
    state.finger.update(io.DeltaTime);
    state.replay();
}

bool GuiPlatform::busy() const {
    return !state_->queue.empty() || state_->finger.busy();
}

} // namespace whorl::ui
