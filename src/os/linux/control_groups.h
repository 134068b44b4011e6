#pragma once

#include <cstddef>
#include <filesystem>

namespace whorl::os {

/// These return the CPU quota in cores, and the bytes left below the memory limit, of the process's
/// control groups (cgroup v1 or v2). Each is huge if there is no limit. `root` holds proc/ and
/// sys/.
[[nodiscard]] double cgroup_cores(const std::filesystem::path& root = "/");
[[nodiscard]] std::size_t cgroup_free_memory(const std::filesystem::path& root = "/");

} // namespace whorl::os
