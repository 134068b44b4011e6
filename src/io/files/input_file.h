#pragma once

#include "os/system.h"

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace whorl::io {

/// A file that is open for reading. Every failure is an `InputError` that starts with its name.
class InputFile {
public:
    explicit InputFile(std::filesystem::path path);

    /// Returns the next `count` bytes, or fewer at the end of the file.
    [[nodiscard]] std::string read(std::size_t count);

    [[noreturn]] void refuse(std::string_view why) const;

private:
    std::filesystem::path path_;
    os::File file_;
};

/// Returns up to `count` bytes from the start of a regular file. Returns "" for one that cannot be
/// read, and for anything else, such as a pipe, whose bytes can be read only once.
[[nodiscard]] std::string peek_file(const std::filesystem::path& path, std::size_t count);

/// Records each file that an `InputFile` opens on this thread while the list exists. This finds all
/// the inputs of a command, whichever reader opens them.
class InputList {
public:
    InputList();
    InputList(const InputList&) = delete;
    InputList& operator=(const InputList&) = delete;
    ~InputList();

    std::vector<std::filesystem::path> paths;

private:
    InputList* enclosing_;
};

} // namespace whorl::io
