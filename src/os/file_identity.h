#pragma once

#include <compare>
#include <cstdint>
#include <filesystem>

namespace whorl::os {

/// The absolute path that `path` leads to, with every symbolic link followed. Neither the file, nor
/// its folders, nor the target of a link need exist yet.
[[nodiscard]] std::filesystem::path resolved(const std::filesystem::path& path);

/// What all the names of one file have in common, whether or not it exists yet.
struct FileIdentity {
    /// Of the file or, if that does not exist, of the nearest thing on its path that does.
    std::uint64_t device = 0;
    std::uint64_t inode = 0;
    std::filesystem::path rest{}; ///< The path from there on.

    auto operator<=>(const FileIdentity&) const = default;
};

[[nodiscard]] FileIdentity identity_of(const std::filesystem::path& path);

} // namespace whorl::os
