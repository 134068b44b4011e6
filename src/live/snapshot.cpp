#include "live/snapshot.h"

#include <glm/common.hpp>

#include <algorithm>
#include <numeric>

namespace whorl::live {

void Snapshot::capture(Session& session, const Framing& framing) {
    for (Plane& one : planes_) one.clear();
    textures_ = {};
    const auto copy = [&](Quantity quantity, const FieldTexture* read) {
        const auto size = read ? read->size : glm::ivec2();
        planes_[static_cast<std::size_t>(quantity)].copy(
            read ? FieldView{read->values.data(), size.x, size.y, size.x} : session.view(quantity),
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
        if (plane(quantity).empty())
            copy(quantity, session.texture(quantity, glm::min(framing.finest, 512), true).get());
    readouts = session.readouts();
    next_stage = session.next_stage();
    const Scene& scene = session.scene();
    box = velocity_grid(scene).size();
    periodic = {scene.edges.left.kind == EdgeKind::periodic,
                scene.edges.bottom.kind == EdgeKind::periodic};
    time_step = scene.time.step;
    edges = scene.edges;
    obstacles = scene.obstacles;
    background = scene.show.background.image;
    undo_depth = session.undo_depth();
    redo_depth = session.redo_depth();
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
