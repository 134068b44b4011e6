#include "io/files/file_plan.h"

#include "geometry/image.h"
#include "io/scenes/scene_writer.h"
#include "os/file_identity.h"
#include "whorl/error.h"

#include <fmt/format.h>

#include <map>
#include <set>

namespace whorl::io {
namespace {

namespace fs = std::filesystem;

/// How the command uses a file. `writer` is empty for an input.
struct FileUse {
    fs::path name;
    std::string writer{};
};

[[noreturn]] void refuse_conflict(const std::string& writer, const fs::path& name,
                                  const FileUse& other) {
    const std::string alias = name == other.name ? "" : other.name.string() + ", ";
    const std::string role =
        other.writer.empty() ? "an input" : fmt::format("also written by {}", other.writer);
    throw InputError(fmt::format("{}: {} is {}{}{}; give it another name", writer, name.string(),
                                 alias, alias.empty() ? "" : "which is ", role));
}

} // namespace

void FilePlan::reads_pictures_of(const Scene& scene) {
    // The scene writer visits every key that holds a picture.
    static_cast<void>(to_toml(scene, [&](std::string_view, const Artwork& artwork) {
        if (artwork.image) reads(artwork.image->origin);
        return artwork.name;
    }));
}

// A series may be unbounded, so not all of its files can be listed. One can conflict only if it
// already exists or if another path leads to its name. The first is always listed, so that the
// series' folder is checked.
std::vector<FilePlan::Output> FilePlan::outputs_at_risk() const {
    std::vector<std::set<std::int64_t>> numbers(series_.size());
    const auto include = [&](std::size_t index, const std::string& name) {
        const Series& series = series_[index];
        if (const auto number = series.names.number_in(name);
            number && *number >= series.first && *number <= series.last)
            numbers[index].insert(*number);
    };
    const auto include_path = [&](const Path& file) {
        for (const Path& part : os::resolved(file))
            for (std::size_t i = 0; i < series_.size(); ++i) include(i, part.string());
    };
    for (const Output& output : outputs_) include_path(output.file);
    for (std::size_t i = 0; i < series_.size(); ++i) {
        const Numbering& names = series_[i].names;
        numbers[i].insert(series_[i].first);
        const Path folder = os::resolved(Path(names.name(0)).parent_path());
        std::error_code error;
        for (fs::directory_iterator one(folder, error), end; !error && one != end;
             one.increment(error))
            include(i, one->path().filename().string());
        for (const std::int64_t number : std::set(numbers[i])) include_path(names.name(number));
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
        // A character device, such as a terminal or /dev/null, can safely have several writers.
        if (os::is_device(file)) continue;
        const auto [use, is_new] = uses.emplace(os::identity_of(file), FileUse{file, writer});
        if (is_new) continue;
        const bool is_update = use->second.writer.empty() && !updated.empty() &&
                               os::identity_of(updated) == use->first;
        if (!is_update) refuse_conflict(writer, file, use->second);
    }
    // An output also conflicts if one of its parent folders is another input or output file.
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
            if (!is_input_folder) refuse_conflict(output.writer, use->second.name, use->second);
        }
    }
}

} // namespace whorl::io
