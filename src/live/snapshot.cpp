#include "live/snapshot.h"

#include "analysis/spectrum.h"
#include "scene/dimensions.h"
#include "session/session_core.h"

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <numeric>

namespace whorl::live {

void Snapshot::capture(Session& session, const CaptureRequest& request) {
    for (FieldCopy& one : fields_) one.clear();
    textures_ = {};
    const Scene& scene = session.scene();
    plane = is_3d(scene) ? std::optional(SlicePlane(request.slice, velocity_grid(scene)))
                         : std::nullopt;
    std::vector<float> layer;
    const auto view_of = [&](Quantity quantity) {
        return plane ? plane->extract(quantity, session.view(plane->source_of(quantity)), layer)
                     : session.view(quantity);
    };
    const auto copy = [&](Quantity quantity, const FieldTexture* read) {
        const FieldView from =
            read ? FieldView{read->values.data(), read->size.x, read->size.y, read->size.x}
                 : view_of(quantity);
        fields_[static_cast<std::size_t>(quantity)].copy(
            from, {downsampled_size({from.columns, from.rows}, request.max_size), 1});
    };
    appearance = Appearance::of(session);
    const auto with_extras = [&](std::vector<Quantity> quantities) {
        if (std::ranges::count(quantities, Quantity::red) > 0)
            std::ranges::copy(appearance.extra_fields(), std::back_inserter(quantities));
        return quantities;
    };
    for (const Quantity quantity : with_extras(request.fields)) {
        if (holds({&quantity, 1})) continue;
        auto& shared = textures_[static_cast<std::size_t>(quantity)];
        if (request.only_drawn)
            shared = field_texture(session, quantity, request.max_size, request.difference);
        if (!shared || request.difference) copy(quantity, shared.get());
    }
    for (const Quantity quantity : with_extras(request.values))
        if (view(quantity).columns == 0 && (plane || !is_only_3d(quantity)))
            copy(quantity,
                 field_texture(session, quantity, glm::min(request.max_size, 512), true).get());
    if (appearance.liquid) copy(Quantity::liquid_density, nullptr);
    constexpr double spray_density = 0.6;
    particles =
        request.view == View::particles ? session.particles() : session.particles(spray_density);
    readouts = session.readouts();
    next_stage = session.next_stage();
    const bool has_body = request.surface_of && *request.surface_of < scene.obstacles.size();
    surface = has_body ? session.surface(*request.surface_of) : std::vector<SurfacePoint>();
    spectrum = request.with_spectrum ? analysis::energy_spectrum(session) : std::vector<Vec2>();
    box = plane ? plane->size() : velocity_grid(scene).size();
    edges = plane ? plane->edges_of(scene) : scene.edges;
    periodic = {edges.left.kind == EdgeKind::periodic, edges.bottom.kind == EdgeKind::periodic};
    time_step = scene.time.step;
    obstacles = scene.obstacles;
    joints = scene.joints;
    solids.clear();
    for (FieldCopy& one : volumes_) one.clear();
    if (plane && request.max_voxels > 0) capture_volumes(session, request);
    if (plane) capture_solids(scene);
}

void Snapshot::capture_volumes(Session& session, const CaptureRequest& request) {
    constexpr int max_side = 2048; // Every driver takes a 3D texture of this size.
    std::vector<Quantity> quantities = appearance.extra_fields();
    quantities.insert(quantities.end(), {Quantity::red, Quantity::green, Quantity::blue});
    if (request.with_volume_velocity)
        quantities.insert(quantities.end(), parts::centred.begin(), parts::centred.end());
    for (const Quantity quantity : quantities) {
        const FieldView field = session.view(quantity);
        glm::ivec3 size = cell_counts(field);
        for (int factor = 2; std::int64_t{size.x} * size.y * size.z > request.max_voxels ||
                             std::max({size.x, size.y, size.z}) > max_side;
             ++factor)
            size = glm::max(cell_counts(field) / factor, 1);
        volumes_.at(static_cast<std::size_t>(quantity)).copy(field, size);
    }
}

void Snapshot::capture_solids(const Scene& scene) {
    const Vec3 extent = plane->grid().extent();
    const glm::ivec3 wraps(scene.edges.left.kind == EdgeKind::periodic,
                           scene.edges.bottom.kind == EdgeKind::periodic,
                           scene.edges.back.kind == EdgeKind::periodic);
    obstacles.clear();
    for (std::size_t i = 0; i < scene.obstacles.size(); ++i) {
        const Obstacle& obstacle = scene.obstacles[i];
        const Pose pose = current_pose(readouts.bodies.at(i));
        const SignedDistance sdf(obstacle);
        const Vec3 half(sdf.bounds({{0, 0}, pose.angle}).high, sdf.half_depth());
        Vec3 centre(pose.at, pose.z);
        centre -= Vec3(wraps) * glm::floor(centre / extent) * extent;
        for (int image = 0; image < 27; ++image) {
            const glm::ivec3 periods = (glm::ivec3(image, image / 3, image / 9) + 1) % 3 - 1;
            const Vec3 at = centre + Vec3(periods) * extent;
            if (periods != periods * wraps ||
                any(greaterThan(glm::abs(at - extent / 2.0), half + extent / 2.0)))
                continue;
            solids.push_back({i, obstacle, {{at.x, at.y}, pose.angle, at.z}});
            if (auto section = plane->section(obstacle, solids.back().pose))
                obstacles.push_back(std::move(*section));
        }
    }
}

void Snapshot::subtract(const Snapshot& a, const Snapshot& b) {
    for (std::size_t i = 0; i < fields_.size(); ++i)
        fields_[i].subtract(a.fields_[i].view(), b.fields_[i].view(),
                            is_ink(static_cast<Quantity>(i)));
    readouts = a.readouts;
    next_stage = a.next_stage;
    box = a.box;
    periodic = a.periodic && b.periodic;
    time_step = a.time_step;
    edges = a.edges;
    obstacles = a.obstacles;
    joints = a.joints;
    plane = a.plane;
    solids = a.solids;
    particles.clear();
    appearance = {.has_dark_ink = a.appearance.has_dark_ink && b.appearance.has_dark_ink};
    for (std::size_t i = 0; i < volumes_.size(); ++i)
        volumes_[i].subtract(a.volumes_[i].view(), b.volumes_[i].view(), true);
}

bool Snapshot::holds(std::span<const Quantity> quantities) const {
    return std::ranges::all_of(quantities, [&](Quantity quantity) {
        return texture(quantity) || view(quantity).columns > 0;
    });
}

bool Snapshot::holds_values(std::span<const Quantity> quantities) const {
    return std::ranges::none_of(quantities,
                                [&](Quantity quantity) { return view(quantity).columns == 0; });
}

float Snapshot::value_at(Quantity quantity, Vec2 fraction) const {
    const FieldView field = view(quantity);
    const auto cell = [](double along, int count) {
        return static_cast<int>(std::clamp<double>(along * count, 0, count - 1));
    };
    return field(cell(fraction.x, field.columns), cell(fraction.y, field.rows));
}

Vec2 Snapshot::periods_toward(Vec2 point, Vec2 target) const {
    return Vec2(periodic) * glm::round((target - point) / box) * box;
}

double Snapshot::mean_square(Quantity quantity) const {
    const FieldView field = view(quantity);
    const double sum =
        std::transform_reduce(field.data, field.data + field.stride * field.rows, 0.0, std::plus{},
                              [](double value) { return value * value; });
    return sum / field.columns / field.rows;
}

} // namespace whorl::live
