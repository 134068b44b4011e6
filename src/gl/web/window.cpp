#include "gl/window.h"

#include "gl/web/page_input.h"
#include "whorl/error.h"

#include <glad/gl.h>

#include <emscripten/html5.h>
#include <emscripten/val.h>
#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace whorl::gl {
namespace {

using emscripten::val;

constexpr const char* canvas_selector = "#canvas";
/// The canvas has at most as many pixels as a 5K screen. The browser stretches it over any more.
constexpr double max_canvas_pixels = 5120.0 * 2880;

glm::dvec2 vector_of(const val& object, const char* x, const char* y) {
    return {object[x].as<double>(), object[y].as<double>()};
}

} // namespace

/// The page's canvas. Window coordinates are its pixels, so that text is sharp at any pixel ratio.
struct Window::System {
    val canvas = val::global("document").call<val>("querySelector", std::string(canvas_selector));
    val coarse_pointer = val::global().call<val>("matchMedia", std::string("(pointer: coarse)"));
    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = 0;
    GLint max_side = 0;
    std::string title;
};

Window::Window() : system_(std::make_unique<System>()) {
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    attributes.alpha = attributes.depth = attributes.stencil = attributes.antialias = false;
    system_->context = emscripten_webgl_create_context(canvas_selector, &attributes);
    if (!system_->context) throw RunError("this browser gives no WebGL 2 context");
    emscripten_webgl_make_context_current(system_->context);
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &system_->max_side);
    update_metrics();
}

Window::~Window() {
    emscripten_webgl_destroy_context(system_->context);
}

// The page decides the canvas's size, and the browser shows each frame when the program returns.
void Window::show(glm::ivec2 /*size*/, bool /*maximise*/) {}
void Window::hide() {}
void Window::widen(int /*width*/) {}
void Window::swap_buffers() {}
void Window::prepare_second_context() {}

std::shared_ptr<Context> Window::second_context() const {
    throw RunError("the browser gives no second OpenGL context");
}

bool Window::take_close_request() {
    return false;
}

std::optional<glm::ivec2> Window::chosen_size() const {
    return std::nullopt;
}

glm::ivec2 Window::work_area() const {
    return size();
}

void Window::set_title(const std::string& title) {
    if (std::exchange(system_->title, title) != title) val::global("document").set("title", title);
}

bool Window::toggle_full_screen() {
    return toggle_page_full_screen();
}

std::vector<Event> Window::take_events(double /*timeout*/) {
    const Metrics before = metrics_;
    update_metrics();
    if (metrics_ != before) post_event(WindowChanged{});
    return take_page_events(size());
}

void Window::update_metrics() {
    const val box = system_->canvas.call<val>("getBoundingClientRect");
    const glm::dvec2 low = vector_of(box, "left", "top");
    const glm::dvec2 extent = vector_of(box, "width", "height");
    metrics_.minimised =
        std::min(extent.x, extent.y) < 1 || emscripten_is_webgl_context_lost(system_->context);
    if (metrics_.minimised) return;

    const double device_ratio = emscripten_get_device_pixel_ratio();
    const double ratio = std::min({device_ratio, std::sqrt(max_canvas_pixels / extent.x / extent.y),
                                   (system_->max_side - 1) / std::max(extent.x, extent.y)});
    // The browser moves each edge of the canvas to the nearest pixel.
    const glm::ivec2 pixels =
        glm::max(glm::round((low + extent) * ratio) - glm::round(low * ratio), 1.0);
    if (pixels != metrics_.size)
        emscripten_set_canvas_element_size(canvas_selector, pixels.x, pixels.y);
    metrics_.size = metrics_.size_in_pixels = pixels;
    // As on the desktop, a 4K screen at 96 dpi usually means that scaling was never configured.
    const glm::dvec2 screen = vector_of(val::global("screen"), "width", "height");
    const bool unscaled_4k = device_ratio == 1 && std::min(screen.x, screen.y) >= 2000;
    metrics_.content_scale = static_cast<float>(unscaled_4k ? 1.5 * ratio : ratio);
    metrics_.coarse_pointer = system_->coarse_pointer["matches"].as<bool>();
}

} // namespace whorl::gl
