#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace whorl::io {

/// The names of a series of files, such as "frame-%04d.png".
struct Numbering {
    std::string before;
    int digits = 1;
    std::string after;

    /// The last `%0Nd` of the file's own name, or `%d` at the end of a word. Any other % is only
    /// a part of the name.
    [[nodiscard]] static std::optional<Numbering> in(const std::string& path);
    [[nodiscard]] std::string name(std::int64_t number) const;
    /// The number that stands where the series has it in a file's own name, if one does.
    [[nodiscard]] std::optional<std::int64_t> number_in(const std::string& file_name) const;
};

} // namespace whorl::io
