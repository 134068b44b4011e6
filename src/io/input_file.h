#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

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

/// `path` if it is there, and else one whose last part differs in letter case alone, or nothing.
[[nodiscard]] std::filesystem::path find_in_any_case(const std::filesystem::path& path);

} // namespace whorl::io
