#include "gl/headless.h"

#include "whorl/error.h"

#include <glad/gl.h>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>
#include <string_view>
#include <vector>

namespace whorl::gl {
namespace {

bool has_egl_extension(const char* extensions, std::string_view name) {
    return extensions && std::string_view(extensions).find(name) != std::string_view::npos;
}

template <class Function>
Function egl_function(const char* name) {
    return reinterpret_cast<Function>(eglGetProcAddress(name));
}

/// Lists the displays to try, best first: each graphics card, Mesa's surfaceless platform, and the
/// desktop's display. Mesa lists its software renderer as the last device.
std::vector<EGLDisplay> egl_displays() {
    std::vector<EGLDisplay> displays;
    const char* const extensions = eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS);
    const auto open = egl_function<PFNEGLGETPLATFORMDISPLAYEXTPROC>("eglGetPlatformDisplayEXT");
    const auto list = egl_function<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
    if (open && list && has_egl_extension(extensions, "EGL_EXT_platform_device")) {
        std::array<EGLDeviceEXT, 16> devices{};
        EGLint count = 0;
        list(devices.size(), devices.data(), &count);
        for (int i = 0; i < count; ++i)
            displays.push_back(open(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr));
    }
    if (open && has_egl_extension(extensions, "EGL_MESA_platform_surfaceless"))
        displays.push_back(open(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr));
    displays.push_back(eglGetDisplay(EGL_DEFAULT_DISPLAY));
    return displays;
}

/// Some drivers give exactly the requested version, so 4.3 is tried before 3.3.
EGLContext context_on(EGLDisplay display, bool debug) {
    // The surface type defaults to a window, which these displays do not have.
    constexpr std::array wanted{EGL_SURFACE_TYPE, 0, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_NONE};
    EGLConfig config = nullptr;
    EGLint count = 0;
    if (!eglBindAPI(EGL_OPENGL_API) ||
        !eglChooseConfig(display, wanted.data(), &config, 1, &count) || count == 0)
        return EGL_NO_CONTEXT;
    for (const EGLint major : {4, 3}) {
        const std::array kind{EGL_CONTEXT_MAJOR_VERSION,
                              major,
                              EGL_CONTEXT_MINOR_VERSION,
                              3,
                              EGL_CONTEXT_OPENGL_PROFILE_MASK,
                              EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                              debug ? EGL_CONTEXT_OPENGL_DEBUG : EGL_NONE,
                              EGL_TRUE,
                              EGL_NONE};
        if (EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, kind.data()))
            return context;
    }
    return EGL_NO_CONTEXT;
}

bool make_current(EGLDisplay display, EGLContext context) {
    return eglBindAPI(EGL_OPENGL_API) &&
           eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}

/// Returns null if the display provides no OpenGL 3.3.
std::shared_ptr<Context> open_context(EGLDisplay handle, bool debug) {
    if (handle == EGL_NO_DISPLAY || !eglInitialize(handle, nullptr, nullptr)) return nullptr;
    const std::shared_ptr<void> display(handle, eglTerminate); // This also destroys the context.
    EGLContext context = context_on(handle, debug);
    const bool works = context != EGL_NO_CONTEXT && make_current(handle, context) &&
                       gladLoadGL(eglGetProcAddress) >= GLAD_MAKE_VERSION(3, 3);
    make_current(handle, EGL_NO_CONTEXT);
    if (!works) return nullptr;
    return std::make_shared<Context>([display, context](bool on) {
        make_current(display.get(), on ? context : EGL_NO_CONTEXT);
    });
}

} // namespace

// EGL displays are per process, and terminating one would destroy every context on it.
std::shared_ptr<Context> headless_context(bool debug) {
    static std::mutex mutex;
    static std::weak_ptr<Context> latest;
    const std::scoped_lock lock(mutex);
    if (auto context = latest.lock()) return context;
    for (EGLDisplay display : egl_displays()) {
        if (auto context = open_context(display, debug)) {
            latest = context;
            return context;
        }
    }
    throw RunError("no EGL driver gives OpenGL 3.3. Mesa's needs no graphics card; on Debian and "
                   "Ubuntu, run `sudo apt install libegl-mesa0 libgl1-mesa-dri`");
}

} // namespace whorl::gl
