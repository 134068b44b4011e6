#include "io/scene_reader.h"

#include "core/edit.h"
#include "core/lists.h"
#include "core/parameter_tables.h"
#include "core/spelling.h"
#include "core/validate.h"
#include "io/toml_value.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace whorl::io {
namespace {

std::string_view trimmed(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t\r");
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(" \t\r") - first + 1);
}

std::string_view line_of(std::string_view text, std::size_t line) {
    for (; line > 1 && text.find('\n') != std::string_view::npos; --line)
        text.remove_prefix(text.find('\n') + 1);
    return trimmed(text.substr(0, text.find('\n')));
}

const Parameter<Scene>* scene_key(const std::string& key) {
    for (const auto& parameter : parameters<Scene>())
        if (parameter.key == key) return &parameter;
    return nullptr;
}

bool is_section(const std::string& key) {
    const auto table = parameters<Scene>();
    return std::any_of(table.begin(), table.end(),
                       [&](const auto& parameter) { return parameter.key.starts_with(key + '.'); });
}

/// toml++ recurses once for each part of a dotted key, with no limit of its own.
void refuse_endless_keys(const SceneText& source) {
    std::size_t line = 1;
    std::size_t dots = 0;
    for (const char c : source.text) {
        if (c == '\n') ++line;
        if (c == '\n' || c == ',' || c == '=') dots = 0;
        if (c == '.' && ++dots > 1000)
            throw InputError(
                fmt::format("{}:{}: a key has more than 1000 dots", source.file, line));
    }
}

toml::table parse(const SceneText& source) {
    refuse_endless_keys(source);
    try {
        return toml::parse(source.text);
    } catch (const toml::parse_error& error) {
        const std::size_t line = error.source().begin.line;
        throw InputError(fmt::format("{}:{}: broken TOML in {}: {}", source.file, line,
                                     in_quotes(line_of(source.text, line)), error.description()));
    }
}

/// Reads one file, or one setting, into a scene.
class Reader {
public:
    Reader(ReadScene& into, std::string origin, bool has_lines)
        : into_(into), origin_(std::move(origin)), has_lines_(has_lines) {}

    void read(const std::string& typed_key, const toml::node& node) {
        const std::string key = lower_case(typed_key);
        const toml::table* const table = node.as_table();
        if (std::find(list_names.begin(), list_names.end(), key) != list_names.end())
            return for_each_list(into_.scene, [&](std::string_view name, auto& list) {
                if (name == key) read_list(list, key, node);
            });
        if (table && is_section(key)) return read_table(typed_key + '.', *table);
        // A misspelt section is best reported with a whole key, which has a nearest one.
        if (table && !table->empty() && !scene_key(key) && key.size() < 80)
            return read_table(typed_key + '.', *table);
        const Scene before = key == "preset" ? into_.scene : Scene{};
        assign(into_.scene, typed_key, node, seen_, "");
        if (key == "preset") keep_given_keys(before);
        into_.places.note(key, place(node));
    }

    void read_table(const std::string& prefix, const toml::table& table) {
        for (const auto& [key, node] : table) read(prefix + std::string(key.str()), node);
    }

    /// First of all, because a newer file's other keys may mean nothing here.
    void check_format(const toml::table& table) const {
        const toml::node* const node = table.get("format");
        if (node && node->is_integer() && node->as_integer()->get() > Scene{}.format)
            refuse(*node, fmt::format("\"format\" is {}, and this Whorl reads up to {}; use a "
                                      "newer Whorl",
                                      node->as_integer()->get(), Scene{}.format));
    }

private:
    [[nodiscard]] std::string place(const toml::node& node) const {
        return has_lines_ ? fmt::format("{}:{}", origin_, node.source().begin.line) : origin_;
    }

    /// A preset only changes defaults, so a key that is given wins, before it or after.
    void keep_given_keys(const Scene& before) {
        for (const auto& parameter : parameters<Scene>())
            if (parameter.key != "preset" && into_.places.has(parameter.key))
                if (const auto value = parameter.get(before)) parameter.set(into_.scene, *value);
    }

    [[noreturn]] void refuse(const toml::node& node, std::string_view why) const {
        throw InputError(fmt::format("{}: {}", place(node), why));
    }

    template <class Owner>
    void assign(Owner& owner, std::string_view key, const toml::node& node,
                std::set<std::string>& seen, std::string_view object) const {
        try {
            const auto& parameter = find_parameter<Owner>(key);
            if (!seen.emplace(parameter.key).second)
                throw InputError(fmt::format("\"{}\" is given twice", parameter.key));
            const auto value = to_value(node);
            if (!value)
                throw InputError(fmt::format("\"{}\" must be {}", parameter.key,
                                             describe_slot(parameter.slot(owner), parameter)));
            parameter.set(owner, *value);
        } catch (const InputError& error) {
            refuse(node, fmt::format("{}{}", object, error.what()));
        }
    }

    template <class Object>
    void read_list(std::vector<Object>& list, const std::string& key, const toml::node& node) {
        const toml::array* const tables = node.as_array();
        if (!tables || !(tables->empty() || tables->is_array_of_tables()))
            refuse(node, fmt::format("\"{0}\" must be a list of tables, each under [[{0}]]", key));
        if (!seen_.insert(key).second)
            refuse(node, fmt::format("\"{}\" is spelt in two ways", key));
        list.clear();
        for (const toml::node& table : *tables) {
            const std::string name = fmt::format("{} {}: ", key, list.size() + 1);
            Object& object = list.emplace_back();
            std::set<std::string> seen;
            for (const auto& [member, value] : *table.as_table())
                assign(object, member.str(), value, seen, name);
            try {
                validate(object);
            } catch (const InputError& error) {
                const toml::node* const culprit = table.as_table()->get(error.keys().front());
                refuse(culprit ? *culprit : table, name + error.what());
            }
        }
        into_.places.note(key, place(tables->empty() ? node : tables->back()));
    }

    ReadScene& into_;
    std::string origin_;
    bool has_lines_;
    std::set<std::string> seen_;
};

void apply_setting(ReadScene& into, std::string_view setting) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string_view::npos)
        throw InputError(fmt::format("--set: {} must be KEY=VALUE", in_quotes(setting)));
    const std::string key(trimmed(setting.substr(0, equals)));
    const std::string_view text = trimmed(setting.substr(equals + 1));
    toml::table entry = parse_bare_value(text);
    // For a key that takes text, a bare word is text even if it looks like a number.
    const Parameter<Scene>* const known = scene_key(lower_case(key));
    const bool takes_text = known && std::holds_alternative<std::string*>(known->slot(into.scene));
    if (takes_text && !entry["value"].is_string()) entry.insert_or_assign("value", text);
    if (!takes_text && text.starts_with('[') && entry["value"].is_string())
        throw InputError(
            fmt::format("--set: the list for {} is broken TOML: {}; check its brackets, "
                        "and put colours in quotes",
                        in_quotes(key), in_quotes(text)));
    try {
        const auto value = to_value(*entry.get("value"));
        const Set set{key, lower_case(key).ends_with(".naca") && !entry["value"].is_string()
                               ? Value(std::string(text))
                               : value.value_or(std::string(text))};
        if (set_object_key(into.scene, set)) return;
    } catch (const InputError& error) {
        throw InputError(fmt::format("--set: {}", error.what()));
    }
    Reader(into, "--set", false).read(key, *entry.get("value"));
}

} // namespace

void Places::note(std::string key, std::string place) {
    given_.emplace_back(std::move(key), std::move(place));
}

bool Places::has(std::string_view key) const {
    return std::any_of(given_.begin(), given_.end(),
                       [&](const auto& given) { return given.first == key; });
}

InputError Places::locate(const InputError& error) const {
    const auto last = std::find_first_of(
        given_.rbegin(), given_.rend(), error.keys().begin(), error.keys().end(),
        [](const auto& given, const std::string& key) { return given.first == key; });
    return InputError(
        fmt::format("{}: {}", last == given_.rend() ? whole_ : last->second, error.what()),
        error.keys());
}

ReadScene read_scene(const SceneText& source, std::span<const std::string> settings) {
    ReadScene read{{}, Places(source.file)};
    const toml::table table = parse(source);
    Reader reader(read, source.file, true);
    reader.check_format(table);
    reader.read_table("", table);
    for (const std::string& setting : settings) apply_setting(read, setting);
    try {
        validate(read.scene);
    } catch (const InputError& error) {
        throw read.places.locate(error);
    }
    return read;
}

} // namespace whorl::io
