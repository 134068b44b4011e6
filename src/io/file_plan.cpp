#include "io/file_plan.h"

#include "geometry/image.h"
#include "io/scene_writer.h"
#include "os/file_identity.h"
#include "whorl/error.h"

#include <fmt/format.h>

#include <map>
#include <set>

namespace whorl::io {
namespace {

namespace fs = std::filesystem;

/// What a file is to the command. An input has no writer.
struct FileUse {
    fs::path name;
    std::string writer{};
};

[[noreturn]] void refuse_clash(const std::string& writer, const fs::path& name,
                               const FileUse& other) {
    const std::string alias = name == other.name ? "" : other.name.string() + ", ";
    const std::string role =
        other.writer.empty() ? "an input" : fmt::format("also written by {}", other.writer);
    throw InputError(fmt::format("{}: {} is {}{}{}; give it another name", writer, name.string(),
                                 alias, alias.empty() ? "" : "which is ", role));
}

/// A terminal or /dev/null loses nothing by having several users.
bool can_be_shared(const fs::path& file) {
    std::error_code ignored;
    return fs::is_character_file(file, ignored);
}

std::vector<std::string> names_in(const fs::path& folder) {
    std::vector<std::string> names;
    std::error_code error;
    for (fs::directory_iterator one(folder, error), end; !error && one != end; one.increment(error))
        names.push_back(one->path().filename().string());
    return names;
}

} // namespace

void FilePlan::reads(Path file) {
    if (!file.empty()) inputs_.push_back(std::move(file));
}

void FilePlan::reads_pictures_of(const Scene& scene) {
    // The writer of scenes knows every key that holds a picture.
    static_cast<void>(to_toml(scene, [&](std::string_view, const Artwork& artwork) {
        if (artwork.image) reads(artwork.image->origin);
        return artwork.name;
    }));
}

void FilePlan::writes(std::string writer, Path file, Path updated) {
    outputs_.push_back({std::move(writer), std::move(file), std::move(updated)});
}

void FilePlan::writes(std::string writer, Numbering series, std::int64_t first, std::int64_t last) {
    series_.push_back({std::move(writer), std::move(series), first, last});
}

// A series may have no end. A member can clash only if it exists, or if another path leads to its
// name, so only those members are listed. The first is listed too, to stand for the folder.
std::vector<FilePlan::Output> FilePlan::outputs_at_risk() const {
    std::vector<std::set<std::int64_t>> numbers(series_.size());
    const auto note = [&](std::size_t index, const std::string& name) {
        const Series& series = series_[index];
        if (const auto number = series.names.number_in(name);
            number && *number >= series.first && *number <= series.last)
            numbers[index].insert(*number);
    };
    const auto note_path = [&](const Path& file) {
        for (const Path& part : os::resolved(file))
            for (std::size_t i = 0; i < series_.size(); ++i) note(i, part.string());
    };
    for (const Output& output : outputs_) note_path(output.file);
    for (std::size_t i = 0; i < series_.size(); ++i) {
        const Numbering& names = series_[i].names;
        numbers[i].insert(series_[i].first);
        const Path folder = os::resolved(Path(names.name(0)).parent_path());
        for (const std::string& name : names_in(folder)) note(i, name);
        for (const std::int64_t number : std::set(numbers[i])) note_path(names.name(number));
    }
    std::vector<Output> all = outputs_;
    for (std::size_t i = 0; i < series_.size(); ++i)
        for (const std::int64_t number : numbers[i])
            all.push_back({series_[i].writer, series_[i].names.name(number)});
    return all;
}

void FilePlan::check() const {
    std::map<os::FileIdentity, FileUse> uses;
    for (const Path& input : inputs_) uses.emplace(os::identity_of(input), FileUse{input});
    const std::vector<Output> outputs = outputs_at_risk();
    for (const auto& [writer, file, updated] : outputs) {
        if (can_be_shared(file)) continue;
        const auto [use, is_new] = uses.emplace(os::identity_of(file), FileUse{file, writer});
        if (is_new) continue;
        const bool is_update = use->second.writer.empty() && !updated.empty() &&
                               os::identity_of(updated) == use->first;
        if (!is_update) refuse_clash(writer, file, use->second);
    }
    // Nor may an output need a folder where another file is, or will be.
    std::set<Path> folders;
    for (const Output& output : outputs) {
        for (Path folder = os::resolved(output.file).parent_path();
             folder.has_relative_path() && folders.insert(folder).second;
             folder = folder.parent_path()) {
            const auto use = uses.find(os::identity_of(folder));
            if (use == uses.end()) continue;
            std::error_code ignored;
            const bool is_input_folder =
                use->second.writer.empty() && fs::is_directory(folder, ignored);
            if (!is_input_folder) refuse_clash(output.writer, use->second.name, use->second);
        }
    }
}

} // namespace whorl::io
