#pragma once

namespace whorl::gl {

/// An OpenGL 3.3 context with no window and no display, current on the thread that made it. It has
/// no framebuffer of its own: draw into a `Target`.
class HeadlessContext {
public:
    /// Throws `RunError` if no driver gives one.
    HeadlessContext();
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;
    ~HeadlessContext();

private:
    void* display_ = nullptr;
};

} // namespace whorl::gl
