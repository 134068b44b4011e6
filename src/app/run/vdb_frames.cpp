#include "app/run/frames.h"

#include "app/console.h"
#include "app/run/field_copies.h"
#include "io/fields/vdb.h"
#include "scene/carried_scalars.h"
#include "scene/dimensions.h"

#include <fmt/format.h>

#include <algorithm>

namespace whorl::app {
namespace {

io::Numbering vdb_names(const std::string& path) {
    return {series_stem(path, {".vdb"}) + '_', 4, ".vdb"};
}

} // namespace

VdbFrames::VdbFrames(const std::string& path, const Scene& scene) : names_(vdb_names(path)) {
    if (!is_3d(scene))
        throw InputError(
            R"(--vdb writes volumes, and "domain.size" makes this scene 2D; use --vtk)");
    if (!io::has_vdb())
        throw RunError("--vdb: this Whorl was built without OpenVDB; "
#ifdef __linux__
                       "install libopenvdb-dev and build it again, or "
#endif
                       "use --vtk");
    io::make_folder_for(names_.name(1));
}

void VdbFrames::plan(io::FilePlan& files, const std::string& path) {
    files.writes("--vdb", vdb_names(path), 1);
}

// The grids have the names that Blender's and Houdini's volume shaders expect. Both programs count
// frames from 1.
void VdbFrames::add(Session& session) {
    using enum Quantity;
    const Grid grid = velocity_grid(session.scene());
    const Grid fine = ink_grid(session.scene());
    FieldCopies flow(grid);
    FieldCopies ink(fine);
    const std::array channels{session.view(red), session.view(green), session.view(blue)};
    const FieldView density = ink.make([&](int x, int y, int z) {
        return std::max(
            {channels[0].layer(z)(x, y), channels[1].layer(z)(x, y), channels[2].layer(z)(x, y)});
    });
    const auto hue = [&](FieldView channel) {
        return ink.make([&](int x, int y, int z) {
            const float strongest = density.layer(z)(x, y);
            return strongest > io::vdb_threshold ? channel.layer(z)(x, y) / strongest : 0;
        });
    };
    std::vector<io::VdbGrid> grids{
        {"density", fine, {density}},
        {"color", fine, {hue(channels[0]), hue(channels[1]), hue(channels[2])}},
        {"velocity", grid, flow.of(session, parts::centred), true}};
    for (const CarriedScalar& scalar : carried_scalars)
        if (const Quantity quantity = scalar.channels[0].quantity;
            !scalar.is_on_fine_grid() && session.has(quantity))
            grids.push_back({std::string(scalar.name), grid, {session.view(quantity)}});
    io::write_vdb(names_.name(++frames_), session.time(), grids);
}

void VdbFrames::commit() const {
    if (std::error_code ignored; std::filesystem::exists(names_.name(frames_ + 1), ignored))
        warn(
            fmt::format("{} and any after it are from an earlier run; delete them before importing",
                        names_.name(frames_ + 1)));
}

} // namespace whorl::app
