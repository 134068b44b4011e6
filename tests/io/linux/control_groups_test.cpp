#include "os/linux/control_groups.h"
#include "support/faults.h"

#include <gtest/gtest.h>

#include <cmath>
#include <map>

namespace whorl::test {
namespace {

/// A folder with fake /proc and /sys files.
struct FakeSystem : ScratchFolder {
    explicit FakeSystem(const std::map<std::string, std::string>& files) {
        for (const auto& [name, text] : files) {
            create_directories((path / name).parent_path());
            write(name, text);
        }
    }
};

TEST(ControlGroups, Version1TakesTheSmallestLimitOfAGroupAndItsAncestors) {
    const FakeSystem system(
        {{"proc/self/cgroup", "5:cpuset:/c\n4:memory:/m/n\n3:cpu,cpuacct:/a/b:c\n0::/\n"},
         {"sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n"},
         {"sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n"},
         {"sys/fs/cgroup/cpu/a/cpu.cfs_quota_us", "400000\n"},
         {"sys/fs/cgroup/cpu/a/cpu.cfs_period_us", "100000\n"},
         {"sys/fs/cgroup/cpu/a/b:c/cpu.cfs_quota_us", "125000\n"},
         {"sys/fs/cgroup/cpu/a/b:c/cpu.cfs_period_us", "50000\n"},
         {"sys/fs/cgroup/memory/m/memory.limit_in_bytes", "1000\n"},
         {"sys/fs/cgroup/memory/m/memory.stat", "rss 1\ntotal_cache 500\ntotal_rss 300\n"},
         {"sys/fs/cgroup/memory/m/n/memory.limit_in_bytes", "9223372036854771712\n"}});
    EXPECT_EQ(os::cgroup_cores(system.path), 2.5);
    EXPECT_EQ(os::cgroup_free_memory(system.path), 700U);
}

TEST(ControlGroups, AContainerSeesItsOwnGroupAtTheTopOfAMount) {
    const FakeSystem system(
        {{"proc/self/cgroup", "4:memory:/docker/1f\n3:cpuacct,cpu:/docker/1f/job\n"},
         {"proc/self/mountinfo",
          "37 36 0:33 /docker/1f /cg/both ro master:9 - cgroup cgroup rw,cpuacct,cpu\n"
          "38 36 0:34 /docker/1f /cg/set ro - cgroup cgroup rw,cpuset\n"},
         {"cg/both/job/cpu.cfs_quota_us", "300000\n"},
         {"cg/both/job/cpu.cfs_period_us", "100000\n"},
         {"cg/set/cpu.cfs_quota_us", "100000\n"},
         {"cg/set/cpu.cfs_period_us", "100000\n"},
         {"sys/fs/cgroup/memory/memory.limit_in_bytes", "5000\n"},
         {"sys/fs/cgroup/memory/memory.stat", "hierarchical_memory_limit 4000\ntotal_rss 10\n"}});
    EXPECT_EQ(os::cgroup_cores(system.path), 3);
    EXPECT_EQ(os::cgroup_free_memory(system.path), 3990U);
}

TEST(ControlGroups, Version2TakesTheSmallestLimitOfAGroupAndItsAncestors) {
    const FakeSystem system({{"proc/self/cgroup", "1:name=systemd:/x\n0::/a/b\n"},
                             {"sys/fs/cgroup/a/cpu.max", "150000 100000\n"},
                             {"sys/fs/cgroup/a/memory.max", "max\n"},
                             {"sys/fs/cgroup/a/b/cpu.max", "max 100000\n"},
                             {"sys/fs/cgroup/a/b/memory.max", "100\n"},
                             {"sys/fs/cgroup/a/b/memory.stat", "anon 120\n"}});
    EXPECT_EQ(os::cgroup_cores(system.path), 1.5);
    EXPECT_EQ(os::cgroup_free_memory(system.path), 0U);
}

TEST(ControlGroups, WithoutAGroupThereIsNoLimit) {
    const ScratchFolder empty;
    EXPECT_TRUE(std::isinf(os::cgroup_cores(empty.path)));
    EXPECT_EQ(os::cgroup_free_memory(empty.path), SIZE_MAX);
}

} // namespace
} // namespace whorl::test
