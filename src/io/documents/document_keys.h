#pragma once

#include "io/scenes/toml_parse.h"
#include "session/recording.h"

#include <span>
#include <string>
#include <vector>

namespace whorl::io {

// How a document spells what is neither a scene nor an edit.

/// A table whose keys must be there, and be of their types. Each fault is an `InputError`.
class Keys {
public:
    explicit Keys(const toml::table& table) : table_(table) {}

    [[nodiscard]] bool has(std::string_view key) const { return table_.contains(key); }
    [[nodiscard]] const toml::table& all() const { return table_; }
    [[nodiscard]] Keys table(std::string_view key) const;
    [[nodiscard]] Value value(std::string_view key) const;
    [[nodiscard]] std::string text(std::string_view key) const { return get<std::string>(key); }
    /// From 0 to `most`.
    [[nodiscard]] std::int64_t whole(std::string_view key,
                                     std::int64_t most = 1'000'000'000'000'000) const;
    [[nodiscard]] std::size_t index(std::string_view key) const {
        return static_cast<std::size_t>(whole(key));
    }
    [[nodiscard]] double real(std::string_view key) const { return get<double>(key); }
    /// Not negative.
    [[nodiscard]] double seconds(std::string_view key) const;
    [[nodiscard]] std::vector<double> reals(std::string_view key) const {
        return get<std::vector<double>>(key);
    }
    /// Of two numbers or three.
    [[nodiscard]] Vec2 pair(std::string_view key) const;
    [[nodiscard]] Third third(std::string_view key) const;
    /// The place of its text among `words`.
    [[nodiscard]] std::size_t word(std::string_view key,
                                   std::span<const std::string_view> words) const;
    /// From this table's own keys.
    [[nodiscard]] Stamp stamp() const;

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

/// Its keys, to go between the braces of a table.
[[nodiscard]] std::string spell_stamp(const Stamp& stamp);

} // namespace whorl::io
