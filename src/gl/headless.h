#pragma once

#include "gl/context.h"

#include <memory>

namespace whorl::gl {

/// A context with no window and no display: OpenGL 4.3 if there is that, and else 3.3. It has no
/// framebuffer of its own: draw into a `Target`. While it lives, every call gives the same one.
/// Throws `RunError` if no driver gives one.
[[nodiscard]] std::shared_ptr<Context> headless_context(bool debug = false);

} // namespace whorl::gl
