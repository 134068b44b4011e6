#include "os/display_loss.h"

#include "os/windows/win32.h"

#include <cstdlib>
#include <utility>

namespace whorl::os {
namespace {

constexpr const wchar_t* listener_class = L"WhorlSessionEnd";

std::function<void()> before_session_end;
HWND session_listener = nullptr;

// At a log-off or a shutdown, Windows ends the process as soon as this message has been handled.
LRESULT CALLBACK on_session_message(HWND window, UINT message, WPARAM is_ending, LPARAM details) {
    if (message != WM_ENDSESSION || !is_ending)
        return DefWindowProcW(window, message, is_ending, details);
    if (const auto work = std::exchange(before_session_end, nullptr)) work();
    std::_Exit(1);
}

} // namespace

// GLFW ignores that message, so a hidden window listens for it. GLFW's loop serves every window of
// its thread.
DisplayLossHandler::DisplayLossHandler(std::function<void()> before_exit) {
    before_session_end = std::move(before_exit);
    WNDCLASSW kind{};
    kind.lpfnWndProc = on_session_message;
    kind.hInstance = GetModuleHandleW(nullptr);
    kind.lpszClassName = listener_class;
    RegisterClassW(&kind);
    session_listener = CreateWindowExW(0, listener_class, L"Whorl", WS_OVERLAPPED, 0, 0, 0, 0,
                                       nullptr, nullptr, kind.hInstance, nullptr);
}

DisplayLossHandler::~DisplayLossHandler() {
    DestroyWindow(std::exchange(session_listener, nullptr));
    before_session_end = nullptr;
}

} // namespace whorl::os
