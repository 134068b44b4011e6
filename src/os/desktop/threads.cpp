#include "os/system.h"

#ifdef _OPENMP
#include <omp.h>
#endif

#include <algorithm>
#include <cstdlib>
#include <optional>

namespace whorl::os {
namespace {

/// Returns the first number in OMP_NUM_THREADS. Any others are for nested teams.
std::optional<int> requested_threads() {
    const char* const text = std::getenv("OMP_NUM_THREADS");
    const long count = text ? std::strtol(text, nullptr, 10) : 0;
    if (count < 1) return std::nullopt;
    return static_cast<int>(std::min<long>(count, max_threads));
}

int thread_limit() {
#if defined(_OPENMP) && _OPENMP >= 200805 // MSVC's OpenMP 2.0 has no such limit.
    return omp_get_thread_limit();
#else
    return max_threads;
#endif
}

} // namespace

int default_threads(int spare_cores) {
    return std::clamp(requested_threads().value_or(usable_cores() - spare_cores), 1,
                      thread_limit());
}

} // namespace whorl::os
