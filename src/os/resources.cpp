#include "os/control_groups.h"
#include "os/labelled_text.h"
#include "os/system.h"

#include <omp.h>
#include <sched.h>
#include <sys/resource.h>

#include <algorithm>
#include <limits>
#include <vector>

namespace whorl::os {
namespace {

constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

std::size_t free_address_space() {
    rlimit limit{};
    if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return unlimited;
    const std::size_t used = number_after("/proc/self/status", "VmSize:").value_or(0) * 1024;
    return limit.rlim_cur - std::min<std::size_t>(limit.rlim_cur, used);
}

/// Returns the process's cores. If OpenMP binds threads, the calling thread's own mask holds only
/// one OpenMP place, so the others are added.
cpu_set_t allowed_cores() {
    cpu_set_t allowed;
    CPU_ZERO(&allowed);
    sched_getaffinity(0, sizeof allowed, &allowed);
    for (int place = 0; place < omp_get_num_places(); ++place) {
        std::vector<int> cores(omp_get_place_num_procs(place));
        omp_get_place_proc_ids(place, cores.data());
        for (const int core : cores) CPU_SET(core, &allowed);
    }
    return allowed;
}

/// Returns the first number in OMP_NUM_THREADS. Any others are for nested teams.
std::optional<int> requested_threads() {
    const char* const text = std::getenv("OMP_NUM_THREADS");
    const long count = text ? std::strtol(text, nullptr, 10) : 0;
    if (count < 1) return std::nullopt;
    return static_cast<int>(std::min<long>(count, max_threads));
}

} // namespace

std::size_t free_memory() {
    const auto kibibytes = number_after("/proc/meminfo", "MemAvailable:");
    return std::min(
        {kibibytes ? *kibibytes * 1024 : unlimited, free_address_space(), cgroup_free_memory()});
}

int usable_cores() {
    const cpu_set_t allowed = allowed_cores();
    return std::max(1, static_cast<int>(std::min<double>(CPU_COUNT(&allowed), cgroup_cores())));
}

int default_threads(int spare_cores) {
    return std::clamp(requested_threads().value_or(usable_cores() - spare_cores), 1,
                      omp_get_thread_limit());
}

void unbind_thread() {
    if (omp_get_num_places() == 0) return;
    const cpu_set_t allowed = allowed_cores();
    sched_setaffinity(0, sizeof allowed, &allowed);
}

} // namespace whorl::os
