// The memory and the one thread that a page has.
#include "os/system.h"

#include <emscripten/heap.h>
#include <emscripten/val.h>
#include <malloc.h>

#include <algorithm>

namespace whorl::os {
namespace {

/// A browser kills a tab that takes too much, with no failed allocation first. So the limit is a
/// quarter of the device's memory, which is taken to be 4 GB where the browser does not tell.
std::size_t memory_limit() {
    const emscripten::val navigator = emscripten::val::global("navigator");
    const bool is_told = !navigator.isUndefined() && navigator["deviceMemory"].isNumber();
    const double gigabytes = is_told ? navigator["deviceMemory"].as<double>() : 4;
    return static_cast<std::size_t>(
        std::min(gigabytes / 4 * (1 << 30), static_cast<double>(emscripten_get_heap_max())));
}

} // namespace

std::size_t free_memory() {
    static const std::size_t limit = memory_limit();
    return limit - std::min<std::size_t>(limit, mallinfo().uordblks);
}

int usable_cores() {
    return 1;
}

int default_threads(int) {
    return 1;
}

void unbind_thread() {}

bool interrupted() {
    return false;
}

} // namespace whorl::os
