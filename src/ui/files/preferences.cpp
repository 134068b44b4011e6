#include "ui/files/preferences.h"

#include "io/files/input_file.h"
#include "io/files/output_file.h"
#include "io/scenes/toml_parse.h"
#include "os/folders.h"
#include "scene/keys/parameter_tables.h"
#include "ui/workbench.h"

#include <algorithm>
#include <array>
#include <sstream>

namespace whorl::ui {
namespace {

struct Preference {
    std::string_view key;
    Slot slot;
    Range limits{};
};

/// `palette` stands in for the brush's, and is -1 for none.
auto preference_slots(Preferences& all, int& palette) {
    static Third unused; // A window has no depth.
    const auto last_palette = static_cast<double>(palettes().size() - 1);
    return std::to_array<Preference>(
        {{"window.size", Vector{&all.window, &unused}, {0, 32768}},
         {"window.maximised", &all.maximised},
         {"panel.size", &all.zoom, {Workbench::smallest_zoom, Workbench::largest_zoom}},
         {"panel.shown", &all.panel_shown},
         {"panel.all_controls", &all.all_controls},
         {"brush.size", &all.paint.size, {0.1, 100}},
         {"brush.strength", &all.paint.strength, find_parameter<Stroke>("strength").limits},
         {"brush.amount", &all.paint.amount, find_parameter<Stroke>("ink").limits},
         {"brush.on_hover", &all.paint.on_hover},
         {"brush.color", &all.paint.color, {0, 1}},
         {"brush.palette", &palette, {-1, last_palette}}});
}

toml::table table_in(const std::filesystem::path& file) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(file, ignored)) return {};
    try {
        return toml::parse(io::InputFile(file).read(std::size_t{1} << 16));
    } catch (const std::runtime_error&) {
        return {};
    }
}

void read_preference(const toml::table& table, const Preference& one) {
    const toml::node* const node = table.at_path(one.key).node();
    const std::optional<Value> value = node ? io::to_value(*node) : std::nullopt;
    if (!value) return;
    try {
        write_slot(one.slot, {.key = one.key, .label = "", .limits = one.limits, .help = ""},
                   *value);
    } catch (const InputError&) {
        return; // It keeps its default.
    }
}

void add_last(std::vector<std::filesystem::path>& recent, const std::filesystem::path& file) {
    if (file.is_absolute() && recent.size() < Preferences::most_recent &&
        std::find(recent.begin(), recent.end(), file) == recent.end())
        recent.push_back(file);
}

} // namespace

void Preferences::note_use(const std::filesystem::path& file) {
    std::vector<std::filesystem::path> files{file};
    for (const std::filesystem::path& other : recent) add_last(files, other);
    recent = std::move(files);
}

std::string to_toml(const Preferences& preferences) {
    Preferences copy = preferences;
    int palette = copy.paint.palette ? static_cast<int>(*copy.paint.palette) : -1;
    std::ostringstream text;
    for (const Preference& one : preference_slots(copy, palette))
        text << one.key << " = " << to_text(read_slot(one.slot).value()) << '\n';
    toml::array recent;
    for (const std::filesystem::path& file : copy.recent) recent.push_back(file.string());
    const toml::table paths{{"folder", copy.folder.string()}, {"recent", std::move(recent)}};
    // Escapes keep the file readable even if a name is not UTF-8.
    text << toml::toml_formatter(paths, toml::format_flags::indentation) << '\n';
    return text.str();
}

Preferences read_preferences(const std::filesystem::path& file) {
    const toml::table table = table_in(file);
    Preferences all;
    int palette = 0;
    for (const Preference& one : preference_slots(all, palette)) read_preference(table, one);
    all.paint.palette = palette < 0 ? std::nullopt : std::optional<std::size_t>(palette);
    all.folder = table["folder"].value_or(std::string());
    if (!all.folder.is_absolute()) all.folder.clear();
    if (const toml::array* const recent = table["recent"].as_array())
        for (const toml::node& one : *recent) add_last(all.recent, one.value_or(std::string()));
    return all;
}

void write_preferences(const std::filesystem::path& file, Preferences preferences) {
    for (const std::filesystem::path& other : read_preferences(file).recent)
        add_last(preferences.recent, other);
    os::make_private_folder(file.parent_path());
    io::OutputFile output(file);
    output.write(to_toml(preferences));
    output.commit();
}

} // namespace whorl::ui
