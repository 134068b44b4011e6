#pragma once

#include <compare>
#include <cstdint>
#include <filesystem>

namespace whorl::os {

/// Use these in place of the standard library's, which with MinGW takes a network path such as
/// \\server\share\file for one on the current drive. An empty path stands for the current folder.
[[nodiscard]] std::filesystem::path absolute_path(const std::filesystem::path& path);
[[nodiscard]] bool is_absolute_path(const std::filesystem::path& path);

/// Returns `path` if it is absolute, and otherwise the path that it has from `folder`.
[[nodiscard]] inline std::filesystem::path path_from(const std::filesystem::path& folder,
                                                     const std::filesystem::path& path) {
    return is_absolute_path(path) ? path : folder / path;
}

/// Whether the path names a character device, such as a terminal, /dev/null or Windows' NUL.
[[nodiscard]] bool is_device(const std::filesystem::path& path);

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
