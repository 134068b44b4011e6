#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>

/// The user's folders, and what other programs may be doing to a file.
namespace whorl::os {

/// These three are absolute, or else empty.
[[nodiscard]] std::filesystem::path home_folder();
/// Whorl's own, under the XDG folders. They may not be there yet.
[[nodiscard]] std::filesystem::path config_folder();
[[nodiscard]] std::filesystem::path state_folder();
/// The system's usual one if the user's choice is no folder.
[[nodiscard]] std::filesystem::path temporary_folder();

/// Makes it and those above it, for the user alone. A failure shows when it is written to.
void make_private_folder(const std::filesystem::path& folder);

/// It changes when a file is written to or replaced, and is all zeros if there is none.
using FileVersion = std::array<std::int64_t, 4>;
[[nodiscard]] FileVersion version_of(const std::filesystem::path& file);

/// A claim on a folder, which ends with its process however that ends.
class FolderLock {
public:
    /// Null if the folder is not there, or if it is claimed and `wait` is false.
    [[nodiscard]] static std::shared_ptr<const FolderLock> take(const std::filesystem::path& folder,
                                                                bool wait = false);
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;
    ~FolderLock();

    const std::filesystem::path folder;

private:
    FolderLock(std::filesystem::path claimed, int descriptor);

    int descriptor_;
};

} // namespace whorl::os
