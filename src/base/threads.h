#pragma once

namespace whorl {

/// Whether this build can start threads. A web page can do so only if its server sends special
/// headers, so the browser's build has one thread.
#ifdef __EMSCRIPTEN__
inline constexpr bool has_threads = false;
#else
inline constexpr bool has_threads = true;
#endif

} // namespace whorl
