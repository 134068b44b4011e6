#include "base/strings.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace whorl {
namespace {

/// Levenshtein distance.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t substituted = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = std::exchange(row[j], std::min({substituted, row[j] + 1, row[j - 1] + 1}));
        }
    }
    return row.back();
}

} // namespace

std::string_view last_part(std::string_view key) {
    return key.substr(key.rfind('.') + 1);
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower)
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    return lower;
}

std::string_view trimmed(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t\r");
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(" \t\r") - first + 1);
}

std::string one_line(std::string_view text) {
    std::string line;
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        line += byte < 0x20 || byte == 0x7f ? fmt::format("\\x{:02x}", byte) : std::string(1, c);
    }
    return line;
}

std::string in_quotes(std::string_view text) {
    std::size_t shown = std::min<std::size_t>(text.size(), 80);
    // Do not cut inside a UTF-8 character.
    while (shown > 0 && shown < text.size() && (text[shown] & 0xc0) == 0x80) --shown;
    return fmt::format("\"{}{}\"", one_line(text.substr(0, shown)),
                       shown < text.size() ? "..." : "");
}

std::string did_you_mean(std::string_view word, std::span<const std::string_view> known,
                         std::string_view otherwise) {
    const std::string typed = lower_case(word.substr(0, 80));
    const std::string_view tail = last_part(typed);
    const std::size_t max_whole_edits =
        typed.size() > 3 ? std::max<std::size_t>(2, typed.size() / 4) : 1;
    const std::size_t max_tail_edits = tail.size() / 4;
    std::string_view best;
    std::pair<std::size_t, std::size_t> best_score{std::string_view::npos, 0};
    for (const std::string_view candidate : known) {
        // A key in the wrong section, or in none, is matched by its last part.
        const std::size_t whole = edit_distance(typed, candidate);
        const std::size_t part = edit_distance(tail, last_part(candidate));
        const bool begins = candidate.starts_with(typed);
        if (whole > max_whole_edits && part > max_tail_edits && !begins) continue;
        // The score counts half-edits. The wrong section costs two edits, and the rest of a name
        // that has only been begun costs one and a half.
        const std::pair score{std::min({2 * whole, 2 * part + 4, begins ? 3 : 2 * whole}), whole};
        if (score < best_score) best = candidate, best_score = score;
    }
    return best.empty() ? std::string(otherwise) : fmt::format(R"(; did you mean "{}"?)", best);
}

std::string word_wrap(std::string_view text, FunctionRef<bool(std::string_view)> fits) {
    std::string lines(text);
    std::size_t line = 0;
    for (std::size_t gap = text.find_first_of(" \n"); gap != std::string_view::npos;) {
        const std::size_t next = text.find_first_of(" \n", gap + 1);
        if (text[gap] == '\n' || !fits(text.substr(line, next - line)))
            lines[gap] = '\n', line = gap + 1;
        gap = next;
    }
    return lines;
}

} // namespace whorl
