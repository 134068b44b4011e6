#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <memory>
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
    std::unique_ptr<std::FILE, void (*)(std::FILE*)> file_;
};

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
