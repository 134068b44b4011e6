#pragma once

#include "gl/context.h"

#include <memory>

namespace whorl::gl {

/// Returns an EGL context that needs no display: OpenGL 4.3 if available, or else 3.3. It has no
/// default framebuffer, so draw into a `RenderTarget`. All callers share one context while it
/// exists. Throws `RunError` if no driver provides one.
[[nodiscard]] std::shared_ptr<Context> headless_context(bool debug = false);

} // namespace whorl::gl
