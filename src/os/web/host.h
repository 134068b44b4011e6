#pragma once

#include <emscripten/val.h>

namespace whorl::os {

/// Returns the page's side of the program: the `Host` of bindings/web/types.js.
[[nodiscard]] inline emscripten::val host() {
    return emscripten::val::module_property("host");
}

} // namespace whorl::os
