#include "live/snapshot.h"

#include "scene/dimensions.h"
#include "scene/grids.h"

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <numeric>

namespace whorl::live {

void Snapshot::capture(Session& session, const Framing& framing) {
    for (Plane& one : planes_) one.clear();
    textures_ = {};
    const Scene& scene = session.scene();
    sheet = is_3d(scene) ? std::optional(Sheet(framing.slice, velocity_grid(scene))) : std::nullopt;
    std::vector<float> cut;
    const auto view_of = [&](Quantity quantity) {
        return sheet ? sheet->cut(quantity, session.view(sheet->source_of(quantity)), cut)
                     : session.view(quantity);
    };
    const auto copy = [&](Quantity quantity, const FieldTexture* read) {
        const auto size = read ? read->size : glm::ivec2();
        planes_[static_cast<std::size_t>(quantity)].copy(
            read ? FieldView{read->values.data(), size.x, size.y, size.x} : view_of(quantity),
            framing.finest);
    };
    for (const Quantity quantity : framing.fields) {
        if (holds({&quantity, 1})) continue;
        auto& lent = textures_[static_cast<std::size_t>(quantity)];
        if (framing.only_drawn)
            lent = session.texture(quantity, framing.finest, framing.difference);
        if (!lent || framing.difference) copy(quantity, lent.get());
    }
    for (const Quantity quantity : framing.values)
        if (plane(quantity).empty() && (sheet || !is_only_3d(quantity)))
            copy(quantity, session.texture(quantity, glm::min(framing.finest, 512), true).get());
    readouts = session.readouts();
    next_stage = session.next_stage();
    box = sheet ? sheet->size() : velocity_grid(scene).size();
    edges = sheet ? sheet->edges_of(scene) : scene.edges;
    periodic = {edges.left.kind == EdgeKind::periodic, edges.bottom.kind == EdgeKind::periodic};
    time_step = scene.time.step;
    obstacles = scene.obstacles;
    background = scene.show.background.image;
    undo_depth = session.undo_depth();
    redo_depth = session.redo_depth();
    solids.clear();
    for (Volume& one : volumes_) one.clear();
    if (sheet) capture_space(session, framing.voxels);
}

void Snapshot::capture_space(Session& session, std::int64_t voxels) {
    constexpr std::array channels{Quantity::red, Quantity::green, Quantity::blue};
    for (std::size_t i = 0; voxels > 0 && i < channels.size(); ++i)
        volumes_.at(i).copy(session.view(channels.at(i)), voxels);

    const Scene& scene = session.scene();
    const Vec3 extent = sheet->grid().extent();
    const glm::ivec3 wraps(scene.edges.left.kind == EdgeKind::periodic,
                           scene.edges.bottom.kind == EdgeKind::periodic,
                           scene.edges.back.kind == EdgeKind::periodic);
    obstacles.clear();
    for (std::size_t i = 0; i < scene.obstacles.size(); ++i) {
        const Obstacle& obstacle = scene.obstacles[i];
        const Pose pose = pose_now(readouts.bodies.at(i));
        const SignedDistance sdf(obstacle);
        const Vec3 half(sdf.bounds({{0, 0}, pose.angle}).high, sdf.half_depth());
        Vec3 centre(pose.at, pose.z);
        centre -= Vec3(wraps) * glm::floor(centre / extent) * extent;
        for (int image = 0; image < 27; ++image) {
            const glm::ivec3 laps = (glm::ivec3(image, image / 3, image / 9) + 1) % 3 - 1;
            const Vec3 at = centre + Vec3(laps) * extent;
            if (laps != laps * wraps ||
                any(greaterThan(glm::abs(at - extent / 2.0), half + extent / 2.0)))
                continue;
            solids.push_back({i, obstacle, {{at.x, at.y}, pose.angle, at.z}});
            if (auto section = sheet->section(obstacle, solids.back().pose))
                obstacles.push_back(std::move(*section));
        }
    }
}

void Snapshot::subtract(const Snapshot& a, const Snapshot& b) {
    for (std::size_t i = 0; i < planes_.size(); ++i) {
        const auto quantity = static_cast<Quantity>(i);
        planes_[i].clear();
        if (a.planes_[i].empty() || b.planes_[i].empty()) continue;
        planes_[i].subtract(a.view(quantity), b.view(quantity));
        if (quantity >= Quantity::red && quantity <= Quantity::blue) planes_[i].drop_signs();
    }
    readouts = a.readouts;
    next_stage = a.next_stage;
    box = a.box;
    periodic = a.periodic && b.periodic;
    time_step = a.time_step;
    edges = a.edges;
    obstacles = a.obstacles;
    sheet = a.sheet;
    solids = a.solids;
    for (std::size_t i = 0; i < volumes_.size(); ++i)
        volumes_[i].subtract(a.volumes_[i], b.volumes_[i]);
}

bool Snapshot::holds(std::span<const Quantity> quantities) const {
    return std::ranges::all_of(quantities, [&](Quantity quantity) {
        return texture(quantity) || !plane(quantity).empty();
    });
}

bool Snapshot::holds_values(std::span<const Quantity> quantities) const {
    return std::none_of(quantities.begin(), quantities.end(),
                        [&](Quantity quantity) { return plane(quantity).empty(); });
}

float Snapshot::value_at(Quantity quantity, Vec2 share) const {
    const FieldView field = view(quantity);
    const auto cell = [](double along, int count) {
        return static_cast<int>(std::clamp<double>(along * count, 0, count - 1));
    };
    return field(cell(share.x, field.columns), cell(share.y, field.rows));
}

double Snapshot::mean_square(Quantity quantity) const {
    const FieldView field = view(quantity);
    const double sum =
        std::transform_reduce(field.data, field.data + field.stride * field.rows, 0.0, std::plus{},
                              [](double value) { return value * value; });
    return sum / field.columns / field.rows;
}

} // namespace whorl::live
