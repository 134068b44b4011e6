#include "app/run/frames.h"

#include "app/console.h"
#include "app/run/field_copies.h"
#include "io/fields/vdb.h"
#include "live/appearance.h"
#include "render/flame_light.h"
#include "render/volume/flames.h"
#include "render/volume/smoke.h"
#include "scene/dimensions.h"

#include <fmt/format.h>

#include <algorithm>

namespace whorl::app {
namespace {

io::Numbering vdb_names(const std::string& path) {
    return {series_stem(path, {".vdb"}) + '_', 4, ".vdb"};
}

/// Makes the grids of one frame, in the units that a program's volume shader expects.
class VdbGrids {
public:
    VdbGrids(Session& session, bool for_houdini)
        : session_(session), for_houdini_(for_houdini), grid_(velocity_grid(session.scene())),
          fine_(ink_grid(session.scene())), flow_(grid_), ink_(fine_) {}

    /// The density is the extinction for each unit of length, so smoke is as thick as Whorl shows
    /// it.
    void add_ink() {
        using enum Quantity;
        const std::array light{session_.view(red), session_.view(green), session_.view(blue)};
        const auto amount = [&](int x, int y, int z) {
            return std::max({light[0].layer(z)(x, y), light[1].layer(z)(x, y),
                             light[2].layer(z)(x, y), 0.0F}) +
                   dark_at({x, y, z}, fine_);
        };
        const auto gain = static_cast<float>(render::Smoke::extinction_per_height / fine_.size().y);
        const FieldView density = ink_.make([&](int x, int y, int z) {
            return amount(x, y, z) > io::vdb_threshold ? gain * amount(x, y, z) : 0;
        });
        const auto albedo = [&](FieldView channel) {
            return ink_.make([&](int x, int y, int z) {
                if (density.layer(z)(x, y) == 0) return 0.0F;
                return (channel.layer(z)(x, y) +
                        render::Smoke::dark_albedo * dark_at({x, y, z}, fine_)) /
                       amount(x, y, z);
            });
        };
        all.push_back({"density", fine_, {density}});
        all.push_back({for_houdini_ ? "Cd" : "color",
                       fine_,
                       {albedo(light[0]), albedo(light[1]), albedo(light[2])}});
    }

    /// Blender takes it as the distance in a frame, and Houdini as that in a second.
    void add_velocity(double frame_seconds) {
        const auto gain = static_cast<float>(for_houdini_ ? 1 : frame_seconds);
        std::vector<FieldView> components;
        for (const Quantity part : parts::centred) {
            const FieldView speed = session_.view(part);
            components.push_back(
                flow_.make([&](int x, int y, int z) { return gain * speed.layer(z)(x, y); }));
        }
        all.push_back({for_houdini_ ? "vel" : "velocity", grid_, components, true});
    }

    /// Blender multiplies the temperature by 1000 K for its black body.
    void add_heat_and_fire() {
        if (!session_.has_heat()) return;
        const FieldView heat = session_.view(Quantity::temperature);
        if (!session_.has(Quantity::fuel)) return all.push_back({"temperature", grid_, {heat}});
        const FieldView fuel = session_.view(Quantity::fuel);
        const auto scale = live::FlameScale::of(session_.scene());
        const auto fraction = [&](int x, int y, int z) {
            return static_cast<float>(scale.fraction(heat.layer(z)(x, y)));
        };
        const FieldView kilokelvin = flow_.make([&](int x, int y, int z) {
            return fraction(x, y, z) > 1e-3F
                       ? static_cast<float>(render::flame_kelvin(fraction(x, y, z)) / 1000)
                       : 0;
        });
        const float full = render::flame_light(1, 1e3F, 0).r;
        const FieldView flame = flow_.make([&](int x, int y, int z) {
            return std::min(render::flame_light(fraction(x, y, z), fuel.layer(z)(x, y),
                                                dark_at({x, y, z}, grid_))
                                    .r /
                                full,
                            1.0F);
        });
        all.push_back({"temperature", grid_, {for_houdini_ ? heat : kilokelvin}});
        all.push_back({"flame", grid_, {flame}});
        all.push_back({"fuel", grid_, {fuel}});
    }

    std::vector<io::VdbGrid> all;

private:
    [[nodiscard]] float dark_at(glm::ivec3 cell, const Grid& grid) const {
        return dark_.columns > 0 ? std::max(render::value_under(dark_, cell, grid.counts()), 0.0F)
                                 : 0;
    }

    Session& session_;
    bool for_houdini_;
    Grid grid_;
    Grid fine_;
    FieldCopies flow_;
    FieldCopies ink_;
    FieldView dark_ =
        session_.has(Quantity::dark_ink) ? session_.view(Quantity::dark_ink) : FieldView{};
};

} // namespace

VdbFrames::VdbFrames(const RunOptions& options, const Scene& scene)
    : options_(options), names_(vdb_names(options.vdb.value())) {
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

// Both Blender and Houdini count frames from 1.
void VdbFrames::add(Session& session) {
    const bool for_houdini = options_.vdb_for_houdini.value_or(false);
    const double seconds =
        options_.fps ? 1 / *options_.fps
                     : static_cast<double>(options_.every.value_or(1)) * session.scene().time.step;
    VdbGrids grids(session, for_houdini);
    grids.add_ink();
    grids.add_velocity(seconds);
    grids.add_heat_and_fire();
    io::write_vdb(names_.name(++frames_),
                  {session.time(), seconds, !options_.vdb_y_up.value_or(for_houdini)}, grids.all);
}

void VdbFrames::commit() const {
    if (std::error_code ignored; std::filesystem::exists(names_.name(frames_ + 1), ignored))
        warn(
            fmt::format("{} and any after it are from an earlier run; delete them before importing",
                        names_.name(frames_ + 1)));
}

} // namespace whorl::app
