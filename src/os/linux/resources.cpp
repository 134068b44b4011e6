// What /proc, the control groups and OpenMP tell about this process: its memory, cores and program.
#include "os/child_process.h"
#include "os/linux/control_groups.h"
#include "os/system.h"

#include <omp.h>
#include <sched.h>
#include <sys/resource.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <optional>
#include <set>
#include <sstream>
#include <vector>

namespace whorl::os {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

/// Reads the number that follows `label` at the start of a line, in a file of /proc or /sys.
std::optional<std::size_t> number_after(const fs::path& path, std::string_view label = "") {
    std::ifstream file(path);
    std::size_t number = 0;
    for (std::string line; std::getline(file, line);)
        if (line.starts_with(label) && std::istringstream(line.substr(label.size())) >> number)
            return number;
    return std::nullopt;
}

/// The controller name of cgroup v2's single hierarchy, which is blank in /proc/self/cgroup.
const std::string unified;

bool is_listed(const std::string& word, const std::string& list) {
    return (',' + list + ',').find(',' + word + ',') != std::string::npos;
}

/// Returns this process's group in the hierarchy of `controller`. A line reads
/// "4:cpu,cpuacct:/a/b".
fs::path own_group(const fs::path& root, const std::string& controller) {
    std::ifstream file(root / "proc/self/cgroup");
    for (std::string id, controllers, group; std::getline(file, id, ':') &&
                                             std::getline(file, controllers, ':') &&
                                             std::getline(file, group);)
        if (is_listed(controller, controllers)) return group;
    return "/";
}

struct GroupMount {
    fs::path group; ///< The group that is mounted. In a container it is not the topmost one.
    fs::path folder;
};

/// Lists the default mount point of the controller's hierarchy, and those in the mount table.
std::vector<GroupMount> group_mounts(const fs::path& root, const std::string& controller) {
    std::vector<GroupMount> mounts{{"/", fs::path("/sys/fs/cgroup") / controller}};
    std::ifstream file(root / "proc/self/mountinfo");
    for (std::string line; std::getline(file, line);) {
        std::istringstream words(line);
        std::string skipped, group, folder, type, options;
        words >> skipped >> skipped >> skipped >> group >> folder;
        while (skipped != "-" && words) words >> skipped;
        words >> type >> skipped >> options;
        if (controller == unified ? type == "cgroup2"
                                  : type == "cgroup" && is_listed(controller, options))
            mounts.push_back({group, folder});
    }
    return mounts;
}

/// Lists the folders of this process's group and of each visible group above it.
std::set<fs::path> group_folders(const fs::path& root, const std::string& controller) {
    const fs::path own = own_group(root, controller);
    std::set<fs::path> folders;
    for (const GroupMount& mount : group_mounts(root, controller)) {
        const fs::path below = own.lexically_relative(mount.group);
        if (below.empty() || *below.begin() == "..") continue;
        fs::path folder = root / mount.folder.relative_path();
        folders.insert(folder);
        for (const fs::path& part : below)
            if (part != ".") folders.insert(folder /= part);
    }
    return folders;
}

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

} // namespace

double cgroup_cores(const fs::path& root) {
    double cores = std::numeric_limits<double>::infinity();
    double quota = 0; // Where there is no limit, v2 says "max" and v1 says -1.
    double period = 0;
    for (const fs::path& group : group_folders(root, unified))
        if (std::ifstream(group / "cpu.max") >> quota >> period)
            cores = std::min(cores, quota / period);
    for (const fs::path& group : group_folders(root, "cpu"))
        if (std::ifstream(group / "cpu.cfs_quota_us") >> quota &&
            std::ifstream(group / "cpu.cfs_period_us") >> period && quota > 0)
            cores = std::min(cores, quota / period);
    return cores;
}

// Cached files do not count as used, because the kernel drops them when it must.
std::size_t cgroup_free_memory(const fs::path& root) {
    std::size_t available = unlimited;
    const auto apply_limit = [&](std::optional<std::size_t> limit,
                                 std::optional<std::size_t> used) {
        if (limit) available = std::min(available, *limit - std::min(*limit, used.value_or(0)));
    };
    for (const fs::path& group : group_folders(root, unified))
        apply_limit(number_after(group / "memory.max"),
                    number_after(group / "memory.stat", "anon "));
    for (const fs::path& group : group_folders(root, "memory")) {
        const auto used = number_after(group / "memory.stat", "total_rss ");
        apply_limit(number_after(group / "memory.limit_in_bytes"), used);
        // This limit covers the groups above a container's, whose folders it cannot see.
        apply_limit(number_after(group / "memory.stat", "hierarchical_memory_limit "), used);
    }
    return available;
}

std::size_t free_memory() {
    const auto kibibytes = number_after("/proc/meminfo", "MemAvailable:");
    return std::min(
        {kibibytes ? *kibibytes * 1024 : unlimited, free_address_space(), cgroup_free_memory()});
}

int usable_cores() {
    const cpu_set_t allowed = allowed_cores();
    return std::max(1, static_cast<int>(std::min<double>(CPU_COUNT(&allowed), cgroup_cores())));
}

void unbind_thread() {
    if (omp_get_num_places() == 0) return;
    const cpu_set_t allowed = allowed_cores();
    sched_setaffinity(0, sizeof allowed, &allowed);
}

fs::path own_program() {
    return "/proc/self/exe";
}

} // namespace whorl::os
