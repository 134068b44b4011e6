#pragma once

#include "os/temporary_file.h"

#include <filesystem>
#include <optional>
#include <string_view>

namespace whorl::io {

/// A file that is written atomically. The bytes go to an `os::TemporaryFile` in the same folder,
/// which `commit` renames, so an existing file is untouched until then. A device, a pipe or the
/// standard output is written directly. Every failure is a `RunError` that names the file.
class OutputFile {
public:
    explicit OutputFile(std::filesystem::path path);

    void write(std::string_view bytes);
    /// Flushes the file to disk. Close all files that belong together before committing any.
    void close();
    void commit();
    /// The underlying stream, for a child process to write to. It is valid until `close`.
    [[nodiscard]] std::FILE* stream() const { return file_.get(); }

private:
    [[noreturn]] void fail(std::error_code error) const;

    std::filesystem::path path_;                 ///< As the user gave it.
    std::filesystem::path target_;               ///< With links followed.
    std::optional<os::TemporaryFile> temporary_; ///< Empty for a direct write, and after `commit`.
    os::File file_;
};

/// Creates the parent folders of `file`. Throws `RunError`.
void make_folder_for(const std::filesystem::path& file);

/// Throws `RunError` if `file` cannot be written, so that a long run does not fail at its end.
void check_writable(const std::filesystem::path& file);

} // namespace whorl::io
