#pragma once

#include <cstddef>
#include <filesystem>

/// Reads the limits of this process's control groups and their ancestors, in cgroup v1 and v2.
/// `root` is the folder that holds proc/ and sys/.
namespace whorl::os {

/// The CPU quota in cores, or infinity if there is none.
[[nodiscard]] double cgroup_cores(const std::filesystem::path& root = "/");

/// The bytes that are left below the memory limit, or a huge number if there is none.
[[nodiscard]] std::size_t cgroup_free_memory(const std::filesystem::path& root = "/");

} // namespace whorl::os
