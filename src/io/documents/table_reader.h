#pragma once

#include "base/strings.h"
#include "io/scenes/toml_parse.h"
#include "session/recording.h"
#include "whorl/error.h"

#include <algorithm>
#include <limits>
#include <span>
#include <string>
#include <vector>

namespace whorl::io {

/// Reads the typed values of a TOML table in a document. A key that is missing, or has the wrong
/// type or range, throws `InputError`.
class TableReader {
public:
    explicit TableReader(const toml::table& table) : table_(table) {}

    [[nodiscard]] bool has(std::string_view key) const { return table_.contains(key); }
    [[nodiscard]] const toml::table& all() const { return table_; }
    [[nodiscard]] TableReader table(std::string_view key) const {
        if (!table_[key].is_table()) refuse(key);
        return TableReader(*table_[key].as_table());
    }
    [[nodiscard]] Value value(std::string_view key) const {
        std::optional<Value> found = has(key) ? to_value(*table_.get(key)) : std::nullopt;
        if (!found) refuse(key);
        return std::move(*found);
    }
    template <class Type>
    [[nodiscard]] Type get(std::string_view key) const {
        const Value found = value(key);
        if (!std::holds_alternative<Type>(found)) refuse(key);
        return std::get<Type>(found);
    }
    [[nodiscard]] std::string text(std::string_view key) const { return get<std::string>(key); }

    /// Reads a number from 0 to `max`.
    template <class Number>
    [[nodiscard]] Number non_negative(std::string_view key, Number max) const {
        const auto number = get<Number>(key);
        if (!(number >= 0 && number <= max)) refuse(key);
        return number;
    }
    [[nodiscard]] std::int64_t count(std::string_view key,
                                     std::int64_t max = 1'000'000'000'000'000) const {
        return non_negative(key, max);
    }
    [[nodiscard]] std::size_t index(std::string_view key) const {
        return static_cast<std::size_t>(count(key, std::numeric_limits<std::int32_t>::max()));
    }
    [[nodiscard]] double seconds(std::string_view key) const { return non_negative(key, 1e15); }

    /// Reads a vector of two or three numbers: its x and y, and its z if it has one.
    [[nodiscard]] std::pair<Vec2, Third> vector(std::string_view key) const {
        const auto numbers = get<std::vector<double>>(key);
        if (numbers.size() != 2 && numbers.size() != 3) refuse(key);
        return {{numbers[0], numbers[1]}, numbers.size() == 3 ? Third(numbers[2]) : std::nullopt};
    }
    /// Reads one of `words`, and returns its index.
    [[nodiscard]] std::size_t word(std::string_view key,
                                   std::span<const std::string_view> words) const {
        const auto found = std::ranges::find(words, text(key));
        if (found == words.end()) refuse(key);
        return static_cast<std::size_t>(found - words.begin());
    }
    /// Reads a point in a run from this table's own keys, which `format_run_point` writes.
    [[nodiscard]] RunPoint run_point() const {
        const auto count_or_zero = [&](std::string_view key, int max) {
            return has(key) ? static_cast<int>(count(key, max)) : 0;
        };
        return {count("step"), seconds("time"), count_or_zero("stages", 1'000'000'000),
                count_or_zero("iterations", std::numeric_limits<int>::max()),
                flag("blown_up") || flag("wrecked")}; // The second is the key of formats 1 and 2.
    }
    /// Reads a boolean that is false if it is absent.
    [[nodiscard]] bool flag(std::string_view key) const { return has(key) && get<bool>(key); }

    [[noreturn]] static void refuse(std::string_view key) {
        throw InputError(in_quotes(key) + " is missing or wrong");
    }

private:
    const toml::table& table_;
};

} // namespace whorl::io
