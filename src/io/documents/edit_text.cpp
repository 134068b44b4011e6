#include "io/documents/edit_text.h"

#include "base/overloaded.h"
#include "io/documents/table_reader.h"
#include "scene/carried_scalars.h"
#include "scene/checks/validate.h"
#include "scene/object_lists.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace whorl::io {
namespace {

/// The values of the key "do", in the order of `Edit`.
constexpr std::array<std::string_view, std::variant_size_v<Edit>> verbs{
    "stir", "set",      "clear_ink", "load",          "put",   "remove", "move",
    "pour", "backdrop", "set_all",   "restart_solve", "place", "grab"};

Quantity read_stored_field(const TableReader& keys) {
    const auto fields = stored_fields();
    std::vector<std::string_view> names(fields.size());
    std::ranges::transform(fields, names.begin(), &CarriedScalar::Channel::name);
    return fields.at(keys.word("field", names)).quantity;
}

std::string format_vector(Vec2 pair, Third z) {
    return format_toml(z ? std::vector{pair.x, pair.y, *z} : std::vector{pair.x, pair.y});
}

std::string format_setting(const Set& set) {
    return fmt::format("key = {}, value = {}", format_toml(set.key), format_toml(set.value));
}

template <class Object>
std::string format_object(const Object& object, ImageNamer name_of) {
    std::string text;
    for (const auto& [key, value] : assignments(object, name_of))
        text += fmt::format("{}{} = {}", text.empty() ? "" : ", ", key, value);
    return "{" + text + "}";
}

std::string format_place(const Place& place) {
    std::string text = fmt::format(", index = {}, at = {}, turn = {}", place.index,
                                   format_vector(place.at, place.z), format_toml(place.turn));
    if (place.velocity) text += ", velocity = " + format_vector(*place.velocity, {});
    return place.spin ? text + ", spin = " + format_toml(*place.spin) : text;
}

std::string format_grab(const Grab& grab) {
    return fmt::format(", index = {}, point = {}{}", grab.index, format_vector(grab.point, {}),
                       grab.to ? ", to = " + format_vector(*grab.to, {}) : "");
}

/// Formats the keys of an edit, each after a comma.
std::string format_edit(const Edit& edit, ImageNamer name_of) {
    const Overloaded format_keys{
        [&](const Stir& stir) {
            return fmt::format(", from = {}, to = {}, seconds = {}, brush = {}",
                               format_vector(stir.from, stir.z.from),
                               format_vector(stir.to, stir.z.to), format_toml(stir.seconds),
                               format_object(Stroke{{}, stir.brush}, name_of));
        },
        [](const Set& set) { return ", " + format_setting(set); },
        [](const SetAll& all) {
            std::string text;
            for (std::size_t i = 0; i < all.settings.size(); ++i)
                text += fmt::format(", {} = {{{}}}", i + 1, format_setting(all.settings[i]));
            return text;
        },
        [](ClearInk) { return std::string(); },
        [](RestartSolve) { return std::string(); },
        [](const LoadField& load) {
            const auto fields = stored_fields();
            return fmt::format(
                ", field = \"{}\"",
                std::ranges::find(fields, load.quantity, &CarriedScalar::Channel::quantity)->name);
        },
        [&](const Put& put) {
            return fmt::format(
                ", kind = \"{}\"{}{}, object = {}", name_of_kind(kind_of(put.object)),
                put.index ? fmt::format(", index = {}", *put.index) : "",
                put.insert ? ", insert = true" : "",
                std::visit([&](const auto& object) { return format_object(object, name_of); },
                           put.object));
        },
        [](const Remove& gone) {
            return fmt::format(", kind = \"{}\", index = {}", name_of_kind(gone.kind), gone.index);
        },
        [](const Move& move) {
            return fmt::format(
                ", index = {}, by = {}, turn = {}, seconds = {}", move.index,
                format_vector(move.by, move.by_z != 0 ? Third(move.by_z) : std::nullopt),
                format_toml(move.turn), format_toml(move.seconds));
        },
        [](const Place& place) { return format_place(place); },
        [](const Grab& grab) { return format_grab(grab); },
        [&](const Pour& pour) { return ", start = " + format_object(pour.start, name_of); },
        [&](Backdrop backdrop) {
            return ", picture = " + format_slot(&backdrop.picture, "picture", name_of);
        }};
    return std::visit(format_keys, edit);
}

template <class Object>
Object read_object(const TableReader& keys, ImageCache& image_cache) {
    Object object;
    for (const auto& [key, node] : keys.all()) {
        const Parameter<Object>& parameter = find_parameter<Object>(key.str());
        read_slot_from(node, parameter.slot(object), parameter, formulas_of(object), image_cache);
    }
    validate(object);
    return object;
}

Put read_put(const TableReader& keys, ImageCache& image_cache) {
    const TableReader object = keys.table("object");
    const auto index = keys.has("index") ? std::optional(keys.index("index")) : std::nullopt;
    const bool insert = keys.flag("insert");
    switch (static_cast<ObjectKind>(keys.word("kind", object_names))) {
    case ObjectKind::obstacle: return {read_object<Obstacle>(object, image_cache), index, insert};
    case ObjectKind::emitter: return {read_object<Emitter>(object, image_cache), index, insert};
    case ObjectKind::probe: return {read_object<Probe>(object, image_cache), index, insert};
    case ObjectKind::joint: return {read_object<Joint>(object, image_cache), index, insert};
    default: TableReader::refuse("kind");
    }
}

Place read_place(const TableReader& keys) {
    const auto [at, z] = keys.vector("at");
    Place place{keys.index("index"), at, keys.get<double>("turn"), z};
    if (keys.has("velocity")) place.velocity = keys.vector("velocity").first;
    if (keys.has("spin")) place.spin = keys.get<double>("spin");
    return place;
}

Grab read_grab(const TableReader& keys) {
    Grab grab{keys.index("index"), keys.vector("point").first};
    if (keys.has("to")) grab.to = keys.vector("to").first;
    return grab;
}

std::string load_part(std::size_t number) {
    return fmt::format("load/{}", number);
}

Edit read_edit(const TableReader& keys, std::size_t number, const Parts& parts,
               ImageCache& image_cache) {
    const std::string_view verb = verbs.at(keys.word("do", verbs));
    if (verb == "stir") {
        const auto [from, from_z] = keys.vector("from");
        const auto [to, to_z] = keys.vector("to");
        const Brush brush = read_object<Stroke>(keys.table("brush"), image_cache).brush;
        return Stir{from, to, keys.get<double>("seconds"), brush, {from_z, to_z}};
    }
    if (verb == "set") return Set{keys.text("key"), keys.value("value")};
    if (verb == "set_all") {
        SetAll all;
        for (int i = 1; keys.has(std::to_string(i)); ++i) {
            const TableReader one = keys.table(std::to_string(i));
            all.settings.push_back({one.text("key"), one.value("value")});
        }
        return all;
    }
    if (verb == "restart_solve") return RestartSolve{};
    if (verb == "clear_ink") return ClearInk{};
    if (verb == "load")
        return LoadField{read_stored_field(keys),
                         from_byte_planes(part_named(parts, load_part(number)))};
    if (verb == "put") return read_put(keys, image_cache);
    if (verb == "remove")
        return Remove{static_cast<ObjectKind>(keys.word("kind", object_names)),
                      keys.index("index")};
    if (verb == "move") {
        const auto [by, by_z] = keys.vector("by");
        return Move{keys.index("index"), by, keys.get<double>("turn"), keys.get<double>("seconds"),
                    by_z.value_or(0)};
    }
    if (verb == "place") return read_place(keys);
    if (verb == "grab") return read_grab(keys);
    if (verb == "pour") return Pour{read_object<Start>(keys.table("start"), image_cache)};
    Backdrop backdrop{{keys.text("picture")}};
    image_cache.fill("picture", backdrop.picture);
    return backdrop;
}

} // namespace

std::string format_run_point(const RunPoint& at) {
    std::string text = fmt::format("step = {}, time = {}", at.step, format_toml(at.time));
    if (at.stages > 0) text += fmt::format(", stages = {}", at.stages);
    if (at.iterations > 0) text += fmt::format(", iterations = {}", at.iterations);
    return at.blown_up ? text + ", blown_up = true" : text;
}

void write_edits(const EditLog& log, ImageNamer name_of, PartWriter& parts) {
    std::string text;
    for (const EditLog& so_far : log.prefixes()) {
        const auto& [at, edit] = so_far.back();
        const std::string line =
            fmt::format("{} = {{{}, do = \"{}\"{}}}\n", so_far.size(), format_run_point(at),
                        verbs.at(edit.index()), format_edit(edit, name_of));
        text += parts.checked(line, "an edit");
        if (const auto* load = std::get_if<LoadField>(&edit))
            parts.add(load_part(so_far.size()), to_byte_planes(load->values));
    }
    parts.add("edits.toml", text);
}

// Each line is parsed by itself, since a parsed table takes many times the memory of its text.
EditLog read_edits(const Parts& parts, ImageCache& image_cache) {
    EditLog log;
    RunPoint last;
    std::string_view rest = part_named(parts, "edits.toml");
    const auto lines = static_cast<std::size_t>(std::ranges::count(rest, '\n'));
    check_free_memory(lines * (sizeof(LogEntry) + 100) + 8 * rest.size(), "edits.toml");
    while (!rest.empty()) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        const std::size_t number = log.size() + 1;
        try {
            const toml::table table = parse_toml(parsable(line, "its line"), "its line");
            const TableReader keys = TableReader(table).table(std::to_string(number));
            const RunPoint at = keys.run_point();
            if (at.step < last.step || at.time < last.time) TableReader::refuse("step");
            last = at;
            log.push({at, read_edit(keys, number, parts, image_cache)});
        } catch (const InputError& error) {
            throw InputError(fmt::format("edits.toml:{}: {}", number, error.what()));
        }
    }
    return log;
}

} // namespace whorl::io
