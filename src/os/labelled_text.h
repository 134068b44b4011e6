#pragma once

#include <cstddef>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>

/// Readers for files with one labelled value on each line, such as those in /proc and /sys.
namespace whorl::os {

/// Returns the rest of the first line that starts with `label`.
[[nodiscard]] inline std::optional<std::string> text_after(const std::filesystem::path& path,
                                                           std::string_view label) {
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);)
        if (line.starts_with(label)) return line.substr(label.size());
    return std::nullopt;
}

[[nodiscard]] inline std::optional<std::size_t> number_after(const std::filesystem::path& path,
                                                             std::string_view label = "") {
    const std::string text = text_after(path, label).value_or("");
    char* end = nullptr;
    const std::size_t number = std::strtoull(text.c_str(), &end, 10);
    return end == text.c_str() ? std::nullopt : std::optional(number);
}

} // namespace whorl::os
