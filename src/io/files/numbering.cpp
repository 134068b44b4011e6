#include "io/files/numbering.h"

#include "base/strings.h"

#include <fmt/format.h>

#include <charconv>
#include <filesystem>

namespace whorl::io {

std::optional<Numbering> Numbering::parse(const std::string& path) {
    const auto is = [&](std::size_t at, std::string_view any) {
        return at < path.size() && any.find(path[at]) != std::string_view::npos;
    };
    std::optional<Numbering> last;
    const std::size_t name_length = std::filesystem::path(path).filename().string().size();
    for (std::size_t at = path.size() - name_length; at < path.size(); ++at) {
        if (!is(at, "%")) continue;
        if (is(at + 1, "0") && is(at + 2, "123456789") && is(at + 3, "d"))
            last = {path.substr(0, at), path[at + 2] - '0', path.substr(at + 4)};
        else if (is(at + 1, "d") && is(at + 2, ".-_ "))
            last = {path.substr(0, at), 1, path.substr(at + 2)};
    }
    return last;
}

std::string Numbering::name(std::int64_t number) const {
    return fmt::format("{}{:0{}}{}", before, number, digits, after);
}

// Letter case is ignored, as some file systems ignore it.
std::optional<std::int64_t> Numbering::number_in(const std::string& file_name) const {
    const std::string start = lower_case(std::filesystem::path(before + '0').filename().string());
    const std::size_t length = start.size() - 1;
    const std::string lower = lower_case(file_name);
    if (lower.size() <= length + after.size() || lower.compare(0, length, start, 0, length) != 0 ||
        !lower.ends_with(lower_case(after)))
        return std::nullopt;
    const char* const end = lower.data() + lower.size() - after.size();
    std::int64_t number = 0;
    const auto [stop, error] = std::from_chars(lower.data() + length, end, number);
    return error == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

} // namespace whorl::io
