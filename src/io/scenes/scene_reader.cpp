#include "io/scenes/scene_reader.h"

#include "base/strings.h"
#include "io/scenes/toml_parse.h"
#include "scene/carried_scalars.h"
#include "scene/checks/validate.h"
#include "scene/checks/warnings.h"
#include "scene/edges.h"
#include "scene/edit.h"
#include "scene/keys/parameter_tables.h"
#include "scene/method_choice.h"
#include "scene/methods.h"
#include "scene/object_lists.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace whorl::io {
namespace {

const Parameter<Scene>* scene_key(const std::string& key) {
    for (const auto& parameter : parameters<Scene>())
        if (parameter.key == key) return &parameter;
    return nullptr;
}

bool is_section(const std::string& key) {
    return std::ranges::any_of(parameters<Scene>(),
                               [&](const auto& one) { return one.key.starts_with(key + '.'); });
}

/// Records the length of `node` if it is a vector.
void record_vector(ParsedScene& into, const std::string& key, const toml::node& node,
                   std::string location) {
    const toml::array* const list = node.as_array();
    into.vectors.erase(key);
    if (list && !list->empty() && list->front().is_value() && has_scene_axes(key))
        into.vectors[key] = {list->size(), std::move(location)};
}

void check_given_vectors(const ParsedScene& parsed) {
    for (const auto& [key, given] : parsed.vectors) {
        try {
            check_axes(key, given.count, parsed.scene);
        } catch (const InputError& error) {
            throw InputError(fmt::format("{}: {}", given.location, error.what()), error.keys());
        }
    }
}

/// Reads the keys of one file, or one `--set`, into a scene.
class KeyReader {
public:
    KeyReader(ParsedScene& into, ImageCache& images, std::string origin, bool has_lines)
        : into_(into), images_(images), origin_(std::move(origin)), has_lines_(has_lines) {}

    void read(const std::string& typed_key, const toml::node& node) {
        const std::string key = lower_case(typed_key);
        const toml::table* const table = node.as_table();
        if (std::ranges::count(list_names, key) > 0)
            return for_each_list(into_.scene, [&](std::string_view name, auto& list) {
                if (name == key) read_list(list, key, node);
            });
        if (table && is_section(key)) return read_table(typed_key + '.', *table);
        // Descend into an unknown section too, since a full key gives a better "did you mean".
        if (table && !table->empty() && !scene_key(key) && key.size() < 80)
            return read_table(typed_key + '.', *table);
        const Scene before = key == "preset" ? into_.scene : Scene{};
        assign(into_.scene, typed_key, node, seen_, "");
        if (key == "preset") keep_given_keys(before);
        mark_specified(into_.scene, key);
        into_.locations.record(key, location(node));
        record_vector(into_, key, node, location(node));
    }

    void read_table(const std::string& prefix, const toml::table& table) {
        for (const auto& [key, node] : table) read(prefix + std::string(key.str()), node);
    }

    /// Refuses a file of a newer format. Call it first, as that file's other keys may be unknown.
    void check_format(const toml::table& table) const {
        const toml::node* const node = table.get("format");
        if (node && node->is_integer() && node->as_integer()->get() > scene_format)
            refuse(*node, fmt::format("\"format\" is {}, and this Whorl reads up to {}; use a "
                                      "newer Whorl",
                                      node->as_integer()->get(), scene_format));
    }

private:
    [[nodiscard]] std::string location(const toml::node& node) const {
        return has_lines_ ? fmt::format("{}:{}", origin_, node.source().begin.line) : origin_;
    }

    /// Restores the keys that were given before a preset, since a preset only changes defaults.
    void keep_given_keys(const Scene& before) {
        for (const auto& parameter : parameters<Scene>()) {
            if (parameter.key == "preset" || !into_.locations.has(parameter.key)) continue;
            if (const auto value = parameter.get(before)) parameter.set(into_.scene, *value);
            mark_specified(into_.scene, parameter.key);
        }
    }

    [[noreturn]] void refuse(const toml::node& node, std::string_view why) const {
        throw InputError(fmt::format("{}: {}", location(node), why));
    }

    template <class Owner>
    void assign(Owner& owner, std::string_view key, const toml::node& node,
                std::set<std::string>& seen, std::string_view object) const {
        try {
            const auto& parameter = find_parameter<Owner>(key);
            if (!seen.emplace(parameter.key).second)
                throw InputError(fmt::format("\"{}\" is given twice", parameter.key));
            read_slot_from(node, parameter.slot(owner), parameter, formulas_of(owner), images_);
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
        std::erase_if(into_.vectors,
                      [&](const auto& given) { return given.first.starts_with(key + '.'); });
        for (const toml::node& table : *tables) {
            const std::string name = fmt::format("{} {}: ", key, list.size() + 1);
            Object& object = list.emplace_back();
            std::set<std::string> seen;
            for (const auto& [member, value] : *table.as_table()) {
                assign(object, member.str(), value, seen, name);
                const std::string full_key =
                    fmt::format("{}.{}.{}", key, list.size() - 1, lower_case(member.str()));
                record_vector(into_, full_key, value, location(value));
                into_.locations.object_keys[full_key] = location(value);
            }
            try {
                validate(object);
            } catch (const InputError& error) {
                const toml::node* const faulty = table.as_table()->get(error.keys().front());
                refuse(faulty ? *faulty : table, name + error.what());
            }
        }
        into_.locations.record(key, location(tables->empty() ? node : tables->back()));
    }

    ParsedScene& into_;
    ImageCache& images_;
    std::string origin_;
    bool has_lines_;
    std::set<std::string> seen_;
};

/// Whether the key takes text, so that a bare value is text even if it looks like a number.
bool takes_text(const std::string& key, Scene& scene) {
    const Parameter<Scene>* const known = scene_key(key);
    if (!known)
        return key.ends_with(".naca") || key.ends_with(".text") || key.ends_with(".picture") ||
               key.ends_with(".file");
    const Slot slot = known->slot(scene);
    return std::holds_alternative<std::string*>(slot) || std::holds_alternative<Artwork*>(slot);
}

void apply_setting(ParsedScene& into, std::string_view setting, ImageCache& images,
                   const std::string& origin) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string_view::npos)
        throw InputError(fmt::format("{}: {} must be KEY=VALUE", origin, in_quotes(setting)));
    const std::string key(trimmed(setting.substr(0, equals)));
    const std::string_view text = trimmed(setting.substr(equals + 1));
    toml::table entry = parse_bare_value(text);
    const bool is_text = takes_text(lower_case(key), into.scene);
    const bool is_color = lower_case(key) == "show.background" && entry["value"].is_array();
    if (is_text && !is_color && !entry["value"].is_string()) entry.insert_or_assign("value", text);
    if (!is_text && text.starts_with('[') && entry["value"].is_string())
        throw InputError(fmt::format("{}: the list for {} is broken TOML: {}; check its brackets, "
                                     "and put colours in quotes",
                                     origin, in_quotes(key), in_quotes(text)));
    try {
        const Set set{key, to_value(*entry.get("value")).value_or(std::string(text))};
        const auto load = [&](std::string_view name, Artwork& artwork) {
            images.fill(name, artwork);
        };
        if (set_object_key(into.scene, set, load)) {
            record_vector(into, lower_case(key), *entry.get("value"), origin);
            into.locations.object_keys[lower_case(key)] = origin;
            return into.locations.record(lower_case(key), origin);
        }
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", origin, error.what()));
    }
    KeyReader(into, images, origin, false).read(key, *entry.get("value"));
}

ParsedScene apply_settings(ParsedScene scene, std::span<const std::string> settings,
                           ImageCache& images, const std::string& origin) {
    for (const std::string& setting : settings) apply_setting(scene, setting, images, origin);
    check_given_vectors(scene);
    try {
        scene.scene = ready_to_run(std::move(scene.scene));
    } catch (const InputError& error) {
        throw scene.locations.locate(error);
    }
    return scene;
}

/// Sets the keys that a file of format 1 leaves out to that format's defaults.
void upgrade_format_1(ParsedScene& parsed) {
    for (Edge* edge : all_edges(parsed.scene))
        if (edge->kind == EdgeKind::inflow && temperature_scalar.background(parsed.scene) != 0)
            edge->temperature = edge->temperature.value_or(0);
    Scene& scene = parsed.scene;
    if (!parsed.locations.has("diffusion.sweeps")) scene.diffusion.sweeps = 20;
    if (!parsed.locations.has("advection.velocity") && uses_runge_kutta(scene))
        scene.advection.velocity = Advection::flux;
    fit_method(scene);
}

ParsedScene read_keys(const SceneText& source, ImageCache& images) {
    ParsedScene parsed{{}, KeyLocations(source.file)};
    const toml::table table = parse_toml(source.text, source.file);
    KeyReader reader(parsed, images, source.file, true);
    reader.check_format(table);
    reader.read_table("", table);
    parsed.format = parsed.scene.format;
    if (parsed.format == 1) upgrade_format_1(parsed);
    return parsed;
}

} // namespace

bool KeyLocations::has(std::string_view key) const {
    return std::ranges::any_of(given_, [&](const auto& given) { return given.first == key; });
}

std::string KeyLocations::location_of(std::span<const std::string> keys) const {
    if (!keys.empty() && !has(keys.front()) && object_keys.contains(keys.front()))
        return object_keys.at(keys.front());
    const auto last = std::find_first_of(
        given_.rbegin(), given_.rend(), keys.begin(), keys.end(),
        [](const auto& given, const std::string& key) { return given.first == key; });
    return last != given_.rend() ? last->second : fallback_;
}

InputError KeyLocations::locate(const InputError& error) const {
    return InputError(fmt::format("{}: {}", location_of(error.keys()), error.what()), error.keys());
}

std::vector<std::string> KeyLocations::keys() const {
    std::vector<std::string> keys;
    keys.reserve(given_.size());
    for (const auto& [key, location] : given_) keys.push_back(key);
    return keys;
}

ParsedScene read_scene(const SceneText& source, std::span<const std::string> settings) {
    ImageCache images(std::filesystem::path(source.file).parent_path());
    return with_settings(read_keys(source, images), settings);
}

ParsedScene read_scene_with(const SceneText& source, ImageCache& images,
                            std::span<const std::string> settings, const std::string& origin) {
    return apply_settings(read_keys(source, images), settings, images, origin);
}

ParsedScene with_settings(ParsedScene scene, std::span<const std::string> settings,
                          const std::string& origin) {
    ImageCache images{std::filesystem::path()};
    return apply_settings(std::move(scene), settings, images, origin);
}

std::vector<std::string> unused_key_warnings(const ParsedScene& parsed) {
    std::vector<std::string> warnings;
    for (const UnusedKey& unused : unused_keys(parsed.scene))
        if (const auto given = parsed.locations.object_keys.find(unused.key);
            given != parsed.locations.object_keys.end())
            warnings.push_back(given->second + ": " + unused.warning());
    // A liquid resets the method's keys, so only the source still shows that they were given.
    for (const std::string& key : parsed.locations.keys())
        if (parsed.scene.liquid.enabled &&
            (key == "preset" || std::ranges::count(method_keys, key) > 0))
            warnings.push_back(parsed.locations.location_of({&key, 1}) + ": " +
                               UnusedKey{key, R"(in a "liquid")"}.warning());
    return warnings;
}

} // namespace whorl::io
