#include "app/frame_log.h"

#include "app/console.h"
#include "app/headless.h"
#include "core/figure.h"
#include "core/quantities.h"
#include "core/space.h"
#include "core/spelling.h"
#include "io/vdb.h"
#include "render/distance_map.h"

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

#include <list>

namespace whorl::app {
namespace {

std::string stem_for(const std::string& place, std::initializer_list<std::string_view> endings) {
    const std::string name = lower_case(place);
    const bool is_file =
        std::ranges::any_of(endings, [&](auto end) { return name.ends_with(end); });
    std::string stem = is_file ? place.substr(0, place.size() - 4) : place + "/flow";
    make_folder_for(stem);
    return stem;
}

/// Fields on one grid that outlive the session's next view.
class Copies {
public:
    explicit Copies(const Grid& grid) : grid_(grid) {}

    /// Of `value(x, y, z)`.
    template <class Value>
    FieldView make(const Value& value) {
        std::vector<float>& values = fields_.emplace_back();
        values.reserve(grid_.cells());
        for (int z = 0; z < grid_.depth(); ++z)
            for (int y = 0; y < grid_.rows; ++y)
                for (int x = 0; x < grid_.columns; ++x) values.push_back(value(x, y, z));
        return {values.data(), grid_.columns, grid_.rows,
                grid_.columns, grid_.depth(), std::ptrdiff_t{grid_.columns} * grid_.rows};
    }

    FieldView of(Session& session, Quantity quantity) {
        if (is_only_3d(quantity) && !grid_.is_3d()) return {};
        const FieldView field = session.view(quantity);
        return make([&](int x, int y, int z) { return field.layer(z)(x, y); });
    }

    std::vector<FieldView> of(Session& session, const parts::Axes& vector) {
        return {of(session, vector[0]), of(session, vector[1]), of(session, vector[2])};
    }

private:
    Grid grid_;
    std::list<std::vector<float>> fields_;
};

/// 1 where the centre of a cell is in a body.
FieldView solid_cells(Session& session, Copies& copies) {
    const Scene& scene = session.scene();
    const Grid grid = velocity_grid(scene);
    const std::vector<BodyReadout> bodies = session.readouts().bodies;
    const auto wraps = [](const Edge& edge) { return edge.kind == EdgeKind::periodic; };
    const glm::bvec3 periodic(wraps(scene.edges.left), wraps(scene.edges.bottom),
                              wraps(scene.edges.back));
    if (!grid.is_3d()) {
        render::DistanceMap map;
        map.update({.field = {},
                    .box = grid.size(),
                    .periodic = periodic,
                    .obstacles = scene.obstacles,
                    .bodies = bodies},
                   {{{0, 0}, grid.size()}, {grid.columns, grid.rows}});
        return copies.make([&](int x, int y, int) {
            return map.distance({x, y}) < 0 ? 1.0F : 0.0F;
        });
    }
    const std::vector<Figure> figures(scene.obstacles.begin(), scene.obstacles.end());
    return copies.make([&](int x, int y, int z) {
        for (std::size_t k = 0; k < figures.size(); ++k) {
            Vec3 arm = (Vec3(x, y, z) + 0.5) * grid.h - Vec3(bodies[k].at, bodies[k].z);
            arm -= Vec3(periodic) * glm::round(arm / grid.extent()) * grid.extent();
            const Pose turn{{0, 0}, glm::radians(bodies[k].turn)};
            if (figures[k].solid_distance({turn.to_local(arm), arm.z}) < 0) return 1.0F;
        }
        return 0.0F;
    });
}

} // namespace

FrameLog FrameLog::vtk(const std::string& place, std::int64_t every) {
    FrameLog log(stem_for(place, {".pvd", ".vti"}), every);
    log.vtk_ = std::make_unique<Series>(log.stem_);
    return log;
}

FrameLog FrameLog::vdb(const std::string& place, std::int64_t every, const Scene& scene) {
    if (!is_3d(scene))
        throw InputError(
            R"(--vdb writes volumes, and "domain.size" makes this scene 2D; use --vtk)");
    if (!io::has_vdb())
        throw RunError("--vdb: this Whorl was built without OpenVDB; install libopenvdb-dev and "
                       "build it again, or use --vtk");
    return {stem_for(place, {".vdb"}), every};
}

void FrameLog::count(Session& session) {
    if (counted_++ % every_ == 0) add(session);
}

void FrameLog::add(Session& session) {
    if (std::exchange(step_, session.steps()) == session.steps()) return;
    vtk_ ? add_vtk(session) : add_vdb(session);
}

void FrameLog::commit() {
    if (vtk_) return vtk_->flow.commit(), vtk_->ink.commit();
    if (std::error_code ignored; std::filesystem::exists(vdb_name(frames_ + 1), ignored))
        complain(fmt::format(
            "warning: {} and any after it are of an earlier run; delete them before importing",
            vdb_name(frames_ + 1)));
}

std::string FrameLog::vdb_name(std::int64_t frame) const {
    return fmt::format("{}_{:04}.vdb", stem_, frame);
}

void FrameLog::add_vtk(Session& session) {
    using enum Quantity;
    const Grid grid = velocity_grid(session.scene());
    Copies copies(grid);
    const std::vector<io::VtkArray> fields{{"velocity", copies.of(session, parts::centred)},
                                           {"pressure", {copies.of(session, pressure)}},
                                           {"temperature", {copies.of(session, temperature)}},
                                           {"divergence", {copies.of(session, divergence)}},
                                           {"curl", grid.is_3d()
                                                        ? copies.of(session, parts::curl)
                                                        : std::vector{copies.of(session, curl)}},
                                           {"solid", {solid_cells(session, copies)}}};
    vtk_->flow.add(session.steps(), session.time(), grid, fields);
    const io::VtkArray ink{"ink", {session.view(red), session.view(green), session.view(blue)}};
    vtk_->ink.add(session.steps(), session.time(), ink_grid(session.scene()), {&ink, 1});
}

// The names are those that Blender's and Houdini's volume shaders look for. Both count frames
// from 1.
void FrameLog::add_vdb(Session& session) {
    using enum Quantity;
    const Grid grid = velocity_grid(session.scene());
    const Grid fine = ink_grid(session.scene());
    Copies flow(grid);
    Copies ink(fine);
    const std::array channels{session.view(red), session.view(green), session.view(blue)};
    const FieldView density = ink.make([&](int x, int y, int z) {
        return std::max(
            {channels[0].layer(z)(x, y), channels[1].layer(z)(x, y), channels[2].layer(z)(x, y)});
    });
    const auto hue = [&](FieldView channel) {
        return ink.make([&](int x, int y, int z) {
            const float most = density.layer(z)(x, y);
            return most > io::vdb_threshold ? channel.layer(z)(x, y) / most : 0;
        });
    };
    std::vector<io::VdbGrid> grids{
        {"density", fine, {density}},
        {"color", fine, {hue(channels[0]), hue(channels[1]), hue(channels[2])}},
        {"velocity", grid, flow.of(session, parts::centred), true}};
    if (session.has_heat()) grids.push_back({"temperature", grid, {session.view(temperature)}});
    io::write_vdb(vdb_name(++frames_), session.time(), grids);
}

} // namespace whorl::app
