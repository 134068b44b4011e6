#include "io/documents/document_file.h"

#include "base/strings.h"
#include "io/documents/edit_text.h"
#include "io/documents/old_edits.h"
#include "io/documents/table_reader.h"
#include "io/files/input_file.h"
#include "io/images/embedded_images.h"
#include "io/images/picture_reader.h"
#include "io/scenes/scene_reader.h"
#include "io/scenes/scene_writer.h"
#include "io/shapes/shape_file.h"
#include "method/archive.h"
#include "os/system.h"
#include "scene/stability.h"
#include "session/solver_driver.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace whorl::io {
namespace {

/// The values of the key "blow_up", or "runaway" in formats 1 and 2, in `BlowUpField` order.
constexpr auto blow_up_words = [] {
    std::array<std::string_view, 2 + carried_scalars.size()> words{"none", "velocity"};
    std::ranges::transform(carried_scalars, words.begin() + 2, &CarriedScalar::section);
    return words;
}();

/// Writes a part for each image, and returns the table of the index that lists them.
std::string write_embedded_images(const EmbeddedImages& images, PartWriter& parts) {
    std::string text = "\n[images]\n";
    int number = 0;
    for (const auto& [label, image] : images.all()) {
        parts.add(fmt::format("image/{}", ++number), image->file);
        text += fmt::format("{} = {{{} = {}}}\n", number, label.first ? "text" : "picture",
                            format_toml(label.second));
    }
    return text;
}

ImageCache read_embedded_images(const TableReader& images, const Parts& parts) {
    ImageCache image_cache;
    const std::size_t limit = os::free_memory() / 2; // A small file can make a large picture.
    std::size_t taken = 0;
    for (const auto& [number, node] : images.all()) {
        const TableReader image = images.table(number.str());
        const std::string_view key = image.has("text") ? "text" : "picture";
        const std::string name = image.text(key);
        const std::string_view file = part_named(parts, "image/" + std::string(number.str()));
        const auto pixels = key == "text"
                                ? decode_picture(std::string(file), in_quotes(name))
                                : decode_embedded(std::string(file), name, max_picture_side);
        taken += std::span(pixels->rgba).size_bytes();
        if (taken > limit)
            throw InputError(fmt::format("its pictures need over half of the {} MB of free memory",
                                         limit >> 19));
        image_cache.add(key, {name, pixels});
    }
    return image_cache;
}

std::string format_index(const Document& document) {
    const auto& clock = document.present->clock;
    std::string text = fmt::format(
        "now = {{{}}}\nend = {{{}}}\nplayed = {}\n\n[clock]\ntried = {}\nepoch_step = {}\n"
        "epoch_time = {}\nwall_seconds = {}\nblow_up = \"{}\"\n",
        format_run_point(document.now), format_run_point(document.recording.end), document.played,
        clock.tried, clock.epoch_step, format_toml(clock.epoch_time),
        format_toml(clock.wall_seconds), blow_up_words.at(static_cast<std::size_t>(clock.blow_up)));
    if (const int count = document.present->solve_iterations; count != document.now.iterations)
        text += fmt::format("solve_iterations = {}\n", count);
    text += "\n[look]\n";
    std::map<std::string, Value> look;
    for (const Set& set : document.look) look[set.key] = set.value;
    for (const auto& [key, value] : look)
        text += fmt::format("{} = {}\n", format_toml(key), format_toml(value));
    return text;
}

/// Writes a part for each array, and returns the tables of the index that describe the state.
std::string write_state(const Archive& archive, PartWriter& parts) {
    std::string text = "\n[numbers]\n";
    for (const auto& [name, numbers] : archive.numbers)
        text += fmt::format("{} = {}\n", name, format_toml(numbers));
    text += "\n[arrays]\n";
    for (const auto& [name, array] : archive.arrays) {
        text += fmt::format("{} = {{columns = {}, rows = {}}}\n", name, array.columns, array.rows);
        parts.add("array/" + name, to_byte_planes(array.values));
    }
    return text;
}

/// Translates the name of a number or an array of document format 1 or 2 to that of format 3. The
/// flags "jolted" and "primed" keep their values as revisions, since the revisions that they are
/// compared with start at 0 and at 1.
std::string current_state_name(std::string_view name) {
    static const std::map<std::string_view, std::string_view> renamed{
        {"jolt", "impulsive_pressure"},
        {"jolted", "velocity_revision"},
        {"primed", "handled_force_revision"},
        {"has_jolt", "has_impulsive_pressure"},
        {"swelling", "has_swell"},
        {"solve_committed", "solve_applied"},
        {"solve_level", "solve_applied_sum"},
        {"inked", "ink_nonzero"},
        {"step_ink_behind", "ink_lag"},
        {"step_ink_carries", "ink_transports"},
        {"ledger_start", "ink_start"},
        {"ledger_added", "ink_added"},
        {"ledger_faded", "ink_faded"},
        {"ledger_outflow", "ink_outflow"},
        {"given_negative_ink", "ink_given_negative"},
        {"step_heat_behind", "temperature_lag"},
        {"step_heat_carries", "temperature_transports"},
        {"given_heat", "temperature_given_magnitude"},
    };
    return std::string(renamed.contains(name) ? renamed.at(name) : name);
}

std::unique_ptr<Archive> read_state(const TableReader& index, const Parts& parts) {
    auto archive = std::make_unique<Archive>();
    const TableReader numbers = index.table("numbers");
    for (const auto& [name, node] : numbers.all())
        archive->numbers[current_state_name(name.str())] =
            numbers.get<std::vector<double>>(name.str());
    const TableReader arrays = index.table("arrays");
    for (const auto& [key, node] : arrays.all()) {
        const std::string name(key.str());
        const std::int64_t columns = arrays.table(name).count("columns", max_part_bytes);
        const std::int64_t rows = arrays.table(name).count("rows", max_part_bytes);
        const std::string_view bytes = part_named(parts, "array/" + name);
        if (std::ssize(bytes) != 4 * columns * rows)
            throw InputError(fmt::format("the array {} claims {} × {} numbers, and has {}",
                                         in_quotes(name), columns, rows, bytes.size() / 4));
        archive->arrays[current_state_name(name)] = {
            static_cast<int>(columns), static_cast<int>(rows), from_byte_planes(bytes)};
    }
    return archive;
}

std::shared_ptr<const SessionState> read_present(Scene scene, const TableReader& index,
                                                 const Parts& parts) {
    auto state = std::make_shared<SessionState>();
    state->stable = can_blow_up(scene) ? made_stable(scene) : scene;
    state->scene = std::move(scene);
    const TableReader clock = index.table("clock");
    const RunPoint now = index.table("now").run_point();
    state->clock = {now.step,
                    clock.count("tried"),
                    clock.count("epoch_step", now.step),
                    clock.seconds("epoch_time"),
                    clock.seconds("wall_seconds"),
                    static_cast<BlowUpField>(
                        clock.word(clock.has("runaway") ? "runaway" : "blow_up", blow_up_words))};
    state->fields = read_state(index, parts);
    state->solve_iterations =
        static_cast<int>(clock.has("solve_iterations") ? clock.count("solve_iterations", 1'000'000)
                                                       : now.iterations);
    return state;
}

void check_order(const Document& document) {
    const auto& [opening, log, end] = document.recording;
    if (document.now.step > end.step || (log.size() > 0 && log.back().at.step > end.step))
        TableReader::refuse("end");
    if (document.played > log.size()) TableReader::refuse("played");
}

} // namespace

bool is_document(const std::filesystem::path& path) {
    return lower_case(path.extension().string()) == ".whorl" ||
           peek_file(path, document_signature.size()) == document_signature;
}

void write_document(const std::filesystem::path& path, const Document& document) {
    PartWriter parts(path);
    EmbeddedImages images;
    const auto name_of = [&](std::string_view key, const Artwork& artwork) {
        return images.name_of(key, artwork);
    };
    const auto add_text = [&](std::string_view name, std::string_view text) {
        parts.add(name, parts.checked(text, name));
    };
    add_text("scene.toml", to_toml(document.scene(), name_of));
    add_text("opening.toml", to_toml(*document.recording.opening, name_of));
    write_edits(document.recording.log, name_of, parts);
    std::string index = format_index(document);
    index += write_embedded_images(images, parts);
    index += write_state(document.present->archive(), parts);
    add_text("index.toml", index);
    parts.commit();
}

Document document_from(const Parts& parts, std::uint32_t format) {
    const auto text_of = [&](const std::string& name) {
        return parsable(part_named(parts, name), name);
    };
    const toml::table table = parse_toml(text_of("index.toml"), "index.toml");
    const TableReader index(table);
    ImageCache image_cache = read_embedded_images(index.table("images"), parts);
    const auto scene_in = [&](const std::string& name) {
        return read_scene_with({name, std::string(text_of(name))}, image_cache);
    };
    Document document;
    document.present = read_present(scene_in("scene.toml").scene, index, parts);
    ParsedScene opening = scene_in("opening.toml");
    document.recording.opening = std::make_shared<const Scene>(std::move(opening.scene));
    document.recording.log = read_edits(parts, image_cache);
    document.recording.end = index.table("end").run_point();
    document.now = index.table("now").run_point();
    document.played = index.index("played");
    const TableReader look = index.table("look");
    for (const auto& [key, node] : look.all())
        document.look.push_back({std::string(key.str()), look.value(key.str())});
    check_order(document);
    if (opening.format == 1) upgrade_edits_of_format_1(document);
    if (format <= 3) upgrade_edits_of_format_3(document);
    return document;
}

Document read_document(const std::filesystem::path& path) {
    std::uint32_t format = 0;
    const Parts parts = read_parts(path, &format);
    try {
        return document_from(parts, format);
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", path.string(), error.what()));
    }
}

} // namespace whorl::io
