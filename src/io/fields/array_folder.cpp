#include "io/fields/array_folder.h"

#include "base/strings.h"
#include "io/fields/named_arrays.h"
#include "io/fields/npy.h"

#include <fmt/format.h>

#include <array>
#include <list>
#include <map>

namespace whorl::io {
namespace {

namespace fs = std::filesystem;

/// It is derived from the obstacles, so it is written but never loaded.
constexpr std::string_view solid_file = "solid.npy";

std::string file_of(const NamedArray& array) {
    return array.name + ".npy";
}

std::vector<NamedArray> dumped_arrays(const Scene& scene) {
    std::vector<NamedArray> all = stored_arrays(scene);
    std::ranges::move(statistics_arrays(scene), std::back_inserter(all));
    return all;
}

/// Lists a folder by lower-case name. If both u.npy and U.NPY exist, u.npy wins.
std::map<std::string, fs::path> files_in(const fs::path& folder, std::error_code& error) {
    std::map<std::string, fs::path> files;
    for (const fs::path& path : fs::directory_iterator(folder, error)) {
        fs::path& known = files[lower_case(path.filename().string())];
        known = std::max(known, path);
    }
    return files;
}

/// Zeroes the scene's initial fields, so that a field with no file starts at zero. A liquid stays.
void clear_fields(Timeline& timeline) {
    Session& session = timeline.session();
    for (const NamedArray& array : stored_arrays(session.scene())) {
        if (!session.has(array.channels[0]) || array.channels[0] == Quantity::liquid) continue;
        for (const Quantity channel : array.channels) {
            const FieldView shape = session.view(channel);
            timeline.apply(
                LoadField{channel, std::vector<float>(static_cast<std::size_t>(shape.columns) *
                                                      shape.rows * shape.layers)});
        }
    }
}

} // namespace

std::vector<fs::path> dump_files(const Scene& scene, const fs::path& folder) {
    std::vector<fs::path> files;
    for (const NamedArray& array : dumped_arrays(scene)) files.push_back(folder / file_of(array));
    files.push_back(folder / solid_file);
    return files;
}

std::optional<fs::path> dump_arrays(Session& session, const fs::path& folder) {
    std::list<OutputFile> files;
    for (const NamedArray& array : dumped_arrays(session.scene())) {
        if (!session.has(array.channels[0])) continue;
        OutputFile& file = files.emplace_back(folder / file_of(array));
        write_npy(file, array.views(session));
        file.close();
    }
    const Field solid = solid_fractions_of(session);
    write_npy(files.emplace_back(folder / solid_file), std::array{solid.view()});
    files.back().close();
    for (OutputFile& file : files) file.commit();
    std::error_code ignored;
    auto present = files_in(folder, ignored);
    for (const NamedArray& array : stored_arrays(session.scene()))
        if (!session.has(array.channels[0]) && present.contains(file_of(array)))
            return present[file_of(array)];
    return std::nullopt;
}

void load_arrays(Timeline& timeline, const fs::path& folder) {
    Session& session = timeline.session();
    std::error_code error;
    const auto files = files_in(folder, error);
    if (error)
        throw InputError(
            fmt::format("{}: cannot open the folder: {}", folder.string(), error.message()));
    bool found = false;
    if (!session.scene().starts.empty() && session.steps() == 0) clear_fields(timeline);
    for (const NamedArray& array : stored_arrays(session.scene())) {
        if (!files.contains(file_of(array))) continue;
        found = true;
        auto channels = read_npy(files.at(file_of(array)), array.views(session));
        for (std::size_t k = 0; k < channels.size(); ++k)
            timeline.apply(LoadField{array.channels[k], std::move(channels[k])});
    }
    if (found) return;
    const std::vector<NamedArray> expected = stored_arrays(session.scene());
    std::string names;
    for (const NamedArray& array : expected)
        names += (names.empty()                ? ""
                  : &array == &expected.back() ? " and "
                                               : ", ") +
                 file_of(array);
    throw InputError(fmt::format("{}: it holds none of {}", folder.string(), names));
}

} // namespace whorl::io
