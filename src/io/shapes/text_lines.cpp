#include "io/shapes/text_lines.h"

#include "base/from_chars.h"
#include "whorl/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace whorl::io {

TextLines::TextLines(std::string_view text, std::string name)
    : rest_(text), name_(std::move(name)) {
    if (rest_.starts_with("\xef\xbb\xbf")) rest_.remove_prefix(3);
}

bool TextLines::next() {
    constexpr std::string_view separators = " \t\f\x1a,;()";
    for (words_.clear(); words_.empty() && !rest_.empty(); ++number_) {
        line_ = rest_.substr(0, rest_.find_first_of("\r\n"));
        rest_.remove_prefix(line_.size());
        rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest_.size(), 1));
        const std::string_view content = line_.substr(0, line_.find('#'));
        for (std::size_t begin = content.find_first_not_of(separators); begin < content.size();) {
            words_.push_back(
                content.substr(begin, content.find_first_of(separators, begin) - begin));
            begin = content.find_first_not_of(separators, begin + words_.back().size());
        }
    }
    return !words_.empty();
}

void TextLines::refuse(int line, std::string_view why) const {
    throw InputError(fmt::format("{}:{}: {}", name_, std::max(line, 1), why));
}

std::optional<double> number_in(std::string_view word) {
    std::string text(word.substr(word.starts_with('+') ? 1 : 0));
    std::ranges::replace_if(text, [](char letter) { return letter == 'd' || letter == 'D'; }, 'e');
    double number = 0;
    const auto [stop, error] = read_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || stop != text.data() + text.size() || !std::isfinite(number))
        return std::nullopt;
    return number;
}

} // namespace whorl::io
