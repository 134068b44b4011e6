#include "io/array_folder.h"

#include "io/input_file.h"
#include "io/npy.h"
#include "scene/space.h"

#include <fmt/format.h>

#include <list>

namespace whorl::io {
namespace {

namespace fs = std::filesystem;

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

/// Takes the scene's starting fields away again.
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
    fs::path heat = find_in_any_case(folder / arrays(true).back().file);
    if (session.has_heat() || heat.empty()) return std::nullopt;
    return heat;
}

void load_arrays(Timeline& timeline, const fs::path& folder) {
    Session& session = timeline.session();
    if (std::error_code error;
        fs::directory_iterator(folder, error) == fs::directory_iterator() && error)
        throw InputError(
            fmt::format("{}: cannot open the folder: {}", folder.string(), error.message()));
    bool found = false;
    if (!session.scene().starts.empty() && session.steps() == 0) clear_fields(timeline);
    for (const Array& array : arrays(true, session.scene())) {
        const fs::path path = find_in_any_case(folder / array.file);
        if (path.empty()) continue;
        found = true;
        auto channels = read_npy(path, array.views(session));
        for (std::size_t k = 0; k < channels.size(); ++k)
            timeline.apply(LoadField{array.channels[k], std::move(channels[k])});
    }
    if (!found)
        throw InputError(fmt::format(
            "{}: it holds none of u.npy, v.npy, {}pressure.npy, ink.npy and temperature.npy",
            folder.string(), is_3d(session.scene()) ? "w.npy, " : ""));
}

} // namespace whorl::io
