#include "os/display_loss.h"

#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>
#include <utility>

namespace whorl::os {
namespace {

using DisplayErrorHandler = int (*)(void* display);

thread_local std::function<void()> before_display_exit;

/// Xlib is looked up at run time, since GLFW loads it only on X11.
void set_display_error_handler(DisplayErrorHandler handler) {
    void* const xlib = dlopen("libX11.so.6", RTLD_LAZY | RTLD_NOLOAD);
    if (!xlib) return;
    using Setter = DisplayErrorHandler (*)(DisplayErrorHandler);
    if (void* const setter = dlsym(xlib, "XSetIOErrorHandler"))
        reinterpret_cast<Setter>(setter)(handler);
    dlclose(xlib);
}

} // namespace

DisplayLossHandler::DisplayLossHandler(std::function<void()> before_exit) {
    before_display_exit = std::move(before_exit);
    set_display_error_handler([](void* /*display*/) -> int {
        std::fputs("whorl: the connection to the display is lost\n", stderr);
        if (const auto work = std::exchange(before_display_exit, nullptr)) work();
        std::quick_exit(1);
    });
}

DisplayLossHandler::~DisplayLossHandler() {
    set_display_error_handler(nullptr);
    before_display_exit = nullptr;
}

} // namespace whorl::os
