#include "os/control_groups.h"

#include "os/labelled_text.h"

#include <algorithm>
#include <limits>
#include <set>
#include <sstream>
#include <vector>

namespace whorl::os {
namespace {

namespace fs = std::filesystem;

/// The controller name of cgroup v2's single hierarchy, which is blank in /proc/self/cgroup.
const std::string unified;

bool is_listed(const std::string& word, const std::string& list) {
    return (',' + list + ',').find(',' + word + ',') != std::string::npos;
}

/// This process's group in the hierarchy of `controller`. A line reads "4:cpu,cpuacct:/a/b".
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

/// The folders of this process's group and of each visible group above it.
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
    std::size_t available = std::numeric_limits<std::size_t>::max();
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
        // This one covers the groups above a container's, whose folders it cannot see.
        apply_limit(number_after(group / "memory.stat", "hierarchical_memory_limit "), used);
    }
    return available;
}

} // namespace whorl::os
