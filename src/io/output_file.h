#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>

namespace whorl::os {
class Draft;
}

namespace whorl::io {

/// A file that appears whole or not at all. It is written as an `os::Draft` in its folder,
/// and `commit` moves it there; until then an earlier file stays as it was. A device, a pipe or
/// the standard output is written directly. Each fault is a `RunError` that names the file.
class OutputFile {
public:
    explicit OutputFile(std::filesystem::path path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    void write(std::string_view bytes);
    /// Gets all bytes onto the disk. Files that belong together are all closed, then all committed.
    void close();
    void commit();
    /// For another process to write through, until `close`.
    [[nodiscard]] std::FILE* stream() const { return file_; }

private:
    [[noreturn]] void fail(int error) const;

    std::filesystem::path path_;       ///< As the user gave it.
    std::filesystem::path target_;     ///< With links followed.
    std::unique_ptr<os::Draft> draft_; ///< Null when written directly, and once committed.
    std::FILE* file_ = nullptr;
};

/// With those above it. Throws `RunError`.
void make_folder_for(const std::filesystem::path& file);

/// Throws as writing it would, so that a long run does not end in vain.
void check_writable(const std::filesystem::path& file);

} // namespace whorl::io
