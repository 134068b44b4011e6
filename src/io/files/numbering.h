#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace whorl::io {

/// The pattern of a numbered series of file names, such as "frame-%04d.png".
struct Numbering {
    std::string before;
    int digits = 1;
    std::string after;

    /// Finds the last `%0Nd` in the file name of `path`, or `%d` before a dot, dash, underscore or
    /// space. Any other % is literal.
    [[nodiscard]] static std::optional<Numbering> parse(const std::string& path);
    [[nodiscard]] std::string name(std::int64_t number) const;
    /// Returns the number in `file_name` if that matches the pattern.
    [[nodiscard]] std::optional<std::int64_t> number_in(const std::string& file_name) const;
};

} // namespace whorl::io
