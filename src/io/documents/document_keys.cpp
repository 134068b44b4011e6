#include "io/documents/document_keys.h"

#include "base/strings.h"
#include "io/scenes/toml_format.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace whorl::io {

Keys Keys::table(std::string_view key) const {
    const toml::table* const inner = table_[key].as_table();
    if (!inner) refuse(key);
    return Keys(*inner);
}

Value Keys::value(std::string_view key) const {
    const toml::node* const node = table_.get(key);
    std::optional<Value> found = node ? to_value(*node) : std::nullopt;
    if (!found) refuse(key);
    return std::move(*found);
}

std::int64_t Keys::whole(std::string_view key, std::int64_t max) const {
    const auto number = get<std::int64_t>(key);
    if (number < 0 || number > max) refuse(key);
    return number;
}

double Keys::seconds(std::string_view key) const {
    const double number = real(key);
    if (!(number >= 0 && number <= 1e15)) refuse(key);
    return number;
}

Vec2 Keys::pair(std::string_view key) const {
    const std::vector<double> numbers = reals(key);
    if (numbers.size() != 2 && numbers.size() != 3) refuse(key);
    return {numbers[0], numbers[1]};
}

Third Keys::third(std::string_view key) const {
    const std::vector<double> numbers = reals(key);
    return numbers.size() > 2 ? Third(numbers[2]) : std::nullopt;
}

std::size_t Keys::word(std::string_view key, std::span<const std::string_view> words) const {
    const auto found = std::ranges::find(words, text(key));
    if (found == words.end()) refuse(key);
    return static_cast<std::size_t>(found - words.begin());
}

RunPoint Keys::stamp() const {
    const auto count = [&](std::string_view key, int max) {
        return has(key) ? static_cast<int>(whole(key, max)) : 0;
    };
    return {whole("step"), seconds("time"), count("stages", 1'000'000'000),
            count("iterations", std::numeric_limits<int>::max()),
            has("wrecked") && get<bool>("wrecked")};
}

void Keys::refuse(std::string_view key) {
    throw InputError(in_quotes(key) + " is missing or wrong");
}

std::string format_run_point(const RunPoint& stamp) {
    std::string text = fmt::format("step = {}, time = {}", stamp.step, format_toml(stamp.time));
    if (stamp.stages > 0) text += fmt::format(", stages = {}", stamp.stages);
    if (stamp.iterations > 0) text += fmt::format(", iterations = {}", stamp.iterations);
    return stamp.blown_up ? text + ", wrecked = true" : text;
}

} // namespace whorl::io
