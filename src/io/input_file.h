#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace whorl::io {

/// A file being read. Each fault is an `InputError` that starts with the file's name.
class InputFile {
public:
    explicit InputFile(std::filesystem::path path);

    /// The next `most` bytes, or fewer at the end of the file.
    [[nodiscard]] std::string read(std::size_t most);

    [[noreturn]] void refuse(std::string_view why) const;

private:
    struct Close {
        void operator()(std::FILE* file) const { std::fclose(file); }
    };

    std::filesystem::path path_;
    std::unique_ptr<std::FILE, Close> file_;
};

/// While it lives, it lists each file that an `InputFile` opens on its thread. That finds all of a
/// command's inputs, whichever reader they go through.
class InputList {
public:
    InputList();
    InputList(const InputList&) = delete;
    InputList& operator=(const InputList&) = delete;
    ~InputList();

    std::vector<std::filesystem::path> paths;

private:
    InputList* outer_;
};

/// `path` if it is there, and else one whose last part differs in letter case alone, or nothing.
[[nodiscard]] std::filesystem::path find_in_any_case(const std::filesystem::path& path);

} // namespace whorl::io
