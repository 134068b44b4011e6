#include "io/fields/array_folder.h"

#include "base/strings.h"
#include "io/fields/npy.h"
#include "scene/dimensions.h"

#include <fmt/format.h>

#include <list>
#include <map>

namespace whorl::io {
namespace {

namespace fs = std::filesystem;

/// One .npy file, and the quantities along its last axis.
struct Array {
    std::string file;
    std::vector<Quantity> channels;

    [[nodiscard]] std::vector<FieldView> views(Session& session) const {
        std::vector<FieldView> views;
        views.reserve(channels.size());
        for (const Quantity channel : channels) views.push_back(session.view(channel));
        return views;
    }
};

std::vector<Array> arrays(bool with_heat, const Scene& scene = {}) {
    using enum Quantity;
    std::vector<Array> all{{"u.npy", {u}},
                           {"v.npy", {v}},
                           {"pressure.npy", {pressure}},
                           {"ink.npy", {red, green, blue}}};
    if (is_3d(scene)) all.push_back({"w.npy", {w}});
    if (with_heat) all.push_back({"temperature.npy", {temperature}});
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

/// Zeroes the scene's initial fields, so that a field with no file starts at zero.
void clear_fields(Timeline& timeline) {
    Session& session = timeline.session();
    for (const Array& array : arrays(session.has_heat(), session.scene())) {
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
    for (const Array& array : arrays(true, scene)) files.push_back(folder / array.file);
    return files;
}

void prepare_dump(const fs::path& folder) {
    const fs::path first = folder / arrays(false).front().file;
    make_folder_for(first);
    check_writable(first);
}

void dump_arrays(Session& session, const fs::path& folder) {
    std::list<OutputFile> files;
    for (const Array& array : arrays(session.has_heat(), session.scene())) {
        OutputFile& file = files.emplace_back(folder / array.file);
        write_npy(file, array.views(session));
        file.close();
    }
    for (OutputFile& file : files) file.commit();
}

std::optional<fs::path> stale_array(const Session& session, const fs::path& folder) {
    std::error_code ignored;
    const fs::path heat = files_in(folder, ignored)["temperature.npy"];
    return session.has_heat() || heat.empty() ? std::nullopt : std::optional(heat);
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
    for (const Array& array : arrays(true, session.scene())) {
        if (!files.contains(array.file)) continue;
        found = true;
        auto channels = read_npy(files.at(array.file), array.views(session));
        for (std::size_t k = 0; k < channels.size(); ++k)
            timeline.apply(LoadField{array.channels[k], std::move(channels[k])});
    }
    if (!found)
        throw InputError(fmt::format(
            "{}: it holds none of u.npy, v.npy, {}pressure.npy, ink.npy and temperature.npy",
            folder.string(), is_3d(session.scene()) ? "w.npy, " : ""));
}

} // namespace whorl::io
