#pragma once

#include <compare>
#include <cstdint>
#include <filesystem>

namespace whorl::os {

/// Returns the absolute path with every symbolic link followed. The file, its folders and the
/// targets of links need not exist yet.
[[nodiscard]] std::filesystem::path resolved(const std::filesystem::path& path);

/// Identifies a file by whichever name it is reached, even if it does not exist yet.
struct FileIdentity {
    /// The device and inode of the file or, if it does not exist, of its nearest existing ancestor.
    std::uint64_t device = 0;
    std::uint64_t inode = 0;
    std::filesystem::path rest{}; ///< The path from that ancestor to the file.

    auto operator<=>(const FileIdentity&) const = default;
};

[[nodiscard]] FileIdentity identity_of(const std::filesystem::path& path);

} // namespace whorl::os
