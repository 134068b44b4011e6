#include "io/files/preferences_file.h"

#include "io/files/input_file.h"
#include "io/files/output_file.h"
#include "io/scenes/toml_parse.h"
#include "os/file_identity.h"
#include "os/folders.h"
#include "whorl/error.h"

#include <algorithm>
#include <sstream>
#include <utility>

namespace whorl::io {
namespace {

toml::table preferences_in(const std::filesystem::path& file) {
    try {
        return toml::parse(peek_file(file, std::size_t{1} << 16));
    } catch (const toml::parse_error&) {
        return {};
    }
}

void read_preference(const toml::table& table, const Preference& one) {
    const toml::node* const node = table.at_path(one.key).node();
    const std::optional<Value> value = node ? to_value(*node) : std::nullopt;
    if (!value) return;
    try {
        write_slot(one.slot, {.key = one.key, .label = "", .limits = one.limits, .help = ""},
                   *value);
    } catch (const InputError&) {
        return; // The preference keeps its default.
    }
}

void append_recent(std::vector<std::filesystem::path>& files, const std::filesystem::path& file) {
    constexpr std::size_t max_recent = 8;
    if (os::is_absolute_path(file) && files.size() < max_recent &&
        std::ranges::count(files, file) == 0)
        files.push_back(file);
}

} // namespace

void RecentPaths::note_use(const std::filesystem::path& file) {
    for (const std::filesystem::path& other : std::exchange(files, {file}))
        append_recent(files, other);
}

std::string preferences_text(std::span<const Preference> keys, const RecentPaths& recent) {
    std::ostringstream text;
    for (const Preference& one : keys)
        text << one.key << " = " << to_text(read_slot(one.slot).value()) << '\n';
    toml::array files;
    for (const std::filesystem::path& file : recent.files) files.push_back(file.string());
    const toml::table paths{{"folder", recent.folder.string()}, {"recent", std::move(files)}};
    // Escapes keep the file readable even if a name is not UTF-8.
    text << toml::toml_formatter(paths, toml::format_flags::indentation) << '\n';
    return text.str();
}

RecentPaths read_preferences(const std::filesystem::path& file, std::span<const Preference> keys) {
    const toml::table table = preferences_in(file);
    for (const Preference& one : keys) read_preference(table, one);
    RecentPaths recent{table["folder"].value_or(std::string()), {}};
    if (!os::is_absolute_path(recent.folder)) recent.folder.clear();
    if (const toml::array* const files = table["recent"].as_array())
        for (const toml::node& one : *files)
            append_recent(recent.files, one.value_or(std::string()));
    return recent;
}

void write_preferences(const std::filesystem::path& file, std::span<const Preference> keys,
                       RecentPaths recent) {
    for (const std::filesystem::path& other : read_preferences(file, {}).files)
        append_recent(recent.files, other);
    os::make_private_folder(file.parent_path());
    OutputFile output(file);
    output.write(preferences_text(keys, recent));
    output.commit();
}

} // namespace whorl::io
