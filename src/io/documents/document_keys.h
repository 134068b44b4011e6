#pragma once

#include "io/scenes/toml_parse.h"
#include "session/recording.h"
#include "whorl/error.h"

#include <span>
#include <string>
#include <vector>

namespace whorl::io {

/// Reads the typed values of a table in a document. A key that is missing, or has the wrong type
/// or range, throws `InputError`.
class Keys {
public:
    explicit Keys(const toml::table& table) : table_(table) {}

    [[nodiscard]] bool has(std::string_view key) const { return table_.contains(key); }
    [[nodiscard]] const toml::table& all() const { return table_; }
    [[nodiscard]] Keys table(std::string_view key) const;
    [[nodiscard]] Value value(std::string_view key) const;
    [[nodiscard]] std::string text(std::string_view key) const { return get<std::string>(key); }
    /// Reads an integer from 0 to `max`.
    [[nodiscard]] std::int64_t whole(std::string_view key,
                                     std::int64_t max = 1'000'000'000'000'000) const;
    [[nodiscard]] std::size_t index(std::string_view key) const {
        return static_cast<std::size_t>(whole(key));
    }
    [[nodiscard]] double real(std::string_view key) const { return get<double>(key); }
    /// Reads a time, which must not be negative.
    [[nodiscard]] double seconds(std::string_view key) const;
    [[nodiscard]] std::vector<double> reals(std::string_view key) const {
        return get<std::vector<double>>(key);
    }
    /// These two read a vector of two or three numbers: its x and y, and its z if it has one.
    [[nodiscard]] Vec2 pair(std::string_view key) const;
    [[nodiscard]] Third third(std::string_view key) const;
    /// Reads one of `words`, and returns its index.
    [[nodiscard]] std::size_t word(std::string_view key,
                                   std::span<const std::string_view> words) const;
    /// Reads a point in a run from this table's own keys.
    [[nodiscard]] RunPoint stamp() const;

    [[noreturn]] static void refuse(std::string_view key);

private:
    template <class Type>
    [[nodiscard]] Type get(std::string_view key) const {
        const Value found = value(key);
        if (!std::holds_alternative<Type>(found)) refuse(key);
        return std::get<Type>(found);
    }

    const toml::table& table_;
};

/// Formats a point in a run as keys that go between the braces of an inline table.
[[nodiscard]] std::string format_run_point(const RunPoint& stamp);

} // namespace whorl::io
