#pragma once

#include "os/system.h"

#include <filesystem>
#include <system_error>

namespace whorl::os {

/// A file that is written first and given its final name later, and that a killed process does not
/// leave behind. Where the file system supports O_TMPFILE, it has no name until `rename_to`.
/// Elsewhere it is a locked `.whorl-XXXXXXXX.part`, and the next process to create one in that
/// folder deletes those that are no longer locked. Every failure is a `std::system_error`.
class TemporaryFile {
public:
    enum class Naming { late, at_once };

    /// `Naming::at_once` forces the fallback for a file system without O_TMPFILE.
    explicit TemporaryFile(std::filesystem::path folder, Naming naming = Naming::late);
    TemporaryFile(const TemporaryFile&) = delete;
    TemporaryFile& operator=(const TemporaryFile&) = delete;
    ~TemporaryFile();

    /// Opens a stream that writes to the file. Closing it does not release the lock.
    [[nodiscard]] File open_stream() const;
    /// Sets the mode, unless the file system has no permissions.
    void set_permissions(std::filesystem::perms permissions) const;
    /// Atomically replaces `target`, which must be in the same folder.
    void rename_to(const std::filesystem::path& target);

private:
    std::filesystem::path folder_;
    std::filesystem::path name_; ///< Empty while the file is unnamed, and after `rename_to`.
    File lock_;                  ///< While this is open, other processes leave the file alone.
};

/// Throws `std::system_error` if the file exists and cannot be replaced, as on Windows when it is
/// read-only or another program has it open.
void check_replaceable(const std::filesystem::path& file);

/// Opens a file to write and read back, which is deleted when it is closed. On failure, returns
/// null and sets `errno`.
[[nodiscard]] File open_scratch_file();

} // namespace whorl::os
