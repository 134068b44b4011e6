#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>

/// The user's folders, and ways to notice what other processes do to files.
namespace whorl::os {

/// Returns an absolute path, or an empty one if the user has no home folder.
[[nodiscard]] std::filesystem::path home_folder();
/// These return Whorl's folders for preferences and for autosaves, or empty paths. They may not
/// exist yet. On Linux they are under the XDG base folders.
[[nodiscard]] std::filesystem::path config_folder();
[[nodiscard]] std::filesystem::path state_folder();
/// Returns the user's pictures folder if it exists, or else the current folder.
[[nodiscard]] std::filesystem::path pictures_folder();
/// Returns the folder that the environment names for temporary files, or else the system's.
[[nodiscard]] std::filesystem::path temporary_folder();

/// Creates a folder and its parents for this user alone. A failure shows when it is written to.
void make_private_folder(const std::filesystem::path& folder);

/// A value that changes when a file is written or replaced. It is all zeros for a missing file.
using FileVersion = std::array<std::int64_t, 3>;
[[nodiscard]] FileVersion version_of(const std::filesystem::path& file);

/// An exclusive lock on a folder, which is released when its process ends, even by a crash.
struct FolderLock {
    /// Returns null if the folder does not exist, or if it is locked and `wait` is false.
    [[nodiscard]] static std::shared_ptr<const FolderLock> take(const std::filesystem::path& folder,
                                                                bool wait = false);

    std::filesystem::path folder;
    std::shared_ptr<void> handle; ///< Closing it releases the lock.
};

} // namespace whorl::os
