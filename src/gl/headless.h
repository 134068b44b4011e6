#pragma once

#include "gl/context.h"

#include <memory>

namespace whorl::gl {

/// Returns a context that shows nothing: OpenGL 4.3 if available, or else 3.3. With EGL it needs no
/// display; a build without EGL takes it from a hidden window. Draw into a `RenderTarget`. All
/// callers share one context while it exists. Throws `RunError` if no driver provides one.
[[nodiscard]] std::shared_ptr<Context> headless_context(bool debug = false);

} // namespace whorl::gl
