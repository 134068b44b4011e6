#include "method/sources/sources.h"

#include "base/color.h"
#include "method/liquid/scalars.h"
#include "method/liquid/taps.h"
#include "method/transport/ledger.h"
#include "scene/dimensions.h"
#include "scene/formulas/formulas.h"
#include "scene/stroke.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace whorl {
namespace {

/// A brush has no more periodic images than this in each direction.
constexpr double max_periodic_images = 4;

/// The path of a brush. In 2D it lies at z = 0.
struct BrushPath {
    Vec3 from;
    Vec3 to;
    double radius;

    [[nodiscard]] bool is_spot() const { return from == to; }
};

/// Calls `touch(footprint, dilution)` for `path` and for each of its periodic images. A brush that
/// was widened to a cell is diluted along each axis but that of its path, to keep its total.
template <class Touch>
void for_each_image(const Field& field, const BrushPath& path, const Touch& touch) {
    const Vec3 size = field.grid().extent();
    const Vec3 periodic(field.boundary().periodic_axes());
    const Vec3 home = periodic * glm::floor((path.from + path.to) / 2.0 / size);
    const Vec3 extent =
        glm::abs(path.to - path.from) / 2.0 + 3 * std::max(path.radius, field.grid().h);
    const glm::ivec3 images = periodic * glm::min(glm::ceil(extent / size), max_periodic_images);
    for_cells(-images, images, [&](glm::ivec3 image) {
        const Vec3 shift = (Vec3(image) - home) * size;
        const Footprint footprint(field, path.from + shift, path.to + shift, path.radius);
        const double once = footprint.radius_ratio;
        touch(footprint, once * (path.is_spot() ? once : 1) * (field.grid().is_3d() ? once : 1));
    });
}

Vec3 source_position(const Simulation& sim, Vec2 at, Third z) {
    return sim.setup.flow.is_3d() ? position_3d(at, z) : Vec3(at, 0);
}

double length_of(Vec3 vector) {
    return std::hypot(std::hypot(vector.x, vector.y), vector.z);
}

/// Calls `apply` with the splats that add `deposit` to a field along `path`.
template <class Apply>
void add_along(const Field& field, const BrushPath& path, Deposit deposit, const Apply& apply) {
    for_each_image(field, path, [&](const Footprint& footprint, double dilution) {
        Splat splat{path.is_spot() ? Splat::Kind::add_spot : Splat::Kind::add_segment, footprint,
                    deposit.weights};
        for (float& value : splat.values)
            value = static_cast<float>(value * (deposit.amount * dilution));
        apply(splat);
    });
}

void splat_scalar(const Simulation& sim, Scalar& scalar, const Splat& splat) {
    sim.state.liquid ? liquid::splat_particles(sim, scalar, splat)
                     : sim.backend.splat(scalar, splat);
}

void add_scalar(const Simulation& sim, Scalar& scalar, const BrushPath& path, Deposit deposit) {
    if (deposit.amount == 0) return;
    ScalarRecords& records = sim.state.records_of(scalar);
    records.nonzero = true;
    records.magnitude_given += std::abs(deposit.amount);
    add_along(scalar.channels[0], path, deposit, [&](const Splat& splat) {
        splat_scalar(sim, scalar, splat);
        discount_splat_in_solids(sim, scalar, splat);
    });
}

void add_divergence(const Simulation& sim, const BrushPath& spot, double amount) {
    if (amount == 0 || sim.state.liquid) return;
    add_along(*sim.state.divergence_source, spot, {amount},
              [&](const Splat& splat) { sim.backend.splat_divergence_source(splat); });
    sim.state.has_divergence_source = true;
    ++sim.state.revisions.velocity;
}

/// Relaxes a scalar toward its ambient value.
void erase(const Simulation& sim, Scalar& scalar, const BrushPath& path, double amount) {
    const double before = ledger_amount(sim, scalar);
    for_each_image(scalar.channels[0], path, [&](const Footprint& footprint, double /*dilution*/) {
        splat_scalar(sim, scalar,
                     {path.is_spot() ? Splat::Kind::relax_spot : Splat::Kind::relax_segment,
                      footprint,
                      {scalar.offset.stored(scalar.offset.ambient)},
                      static_cast<float>(amount)});
    });
    sim.state.records_of(scalar).ledger.faded += before - ledger_amount(sim, scalar);
}

/// Pulls the velocity toward `target`. Collocated components share one splat.
void drive_velocity(const Simulation& sim, const BrushPath& path, Vec3 target, double strength) {
    sim.state.speed_given = std::max(sim.state.speed_given, length_of(target));
    ++sim.state.revisions.velocity;
    const int axes = sim.setup.flow.axes();
    const int count = sim.setup.staggered ? 1 : axes;
    for (int k = 0; k < axes; k += count) {
        for_each_image(
            sim.state.velocity[k], path, [&](const Footprint& footprint, double dilution) {
                sim.backend.splat_velocity(
                    k, count,
                    {path.is_spot() ? Splat::Kind::relax_spot : Splat::Kind::pull_segment,
                     footprint,
                     {static_cast<float>(target[k]), static_cast<float>(target.y),
                      static_cast<float>(target.z)},
                     static_cast<float>(strength * dilution)});
            });
    }
}

} // namespace

void emit(const Simulation& sim, const Emitter& emitter, double seconds) {
    const Vec3 at = source_position(sim, emitter.at, emitter.z.at);
    const BrushPath spot{at, at, emitter.radius};
    for (Scalar& scalar : sim.state.scalars) {
        const auto [rate, weights] = scalar.spec().from_emitter(emitter);
        add_scalar(sim, scalar, spot, {rate * seconds, weights});
    }
    add_divergence(sim, spot, emitter.swell * seconds);
    if (emitter.velocity)
        drive_velocity(sim, spot, vector_3d(*emitter.velocity, emitter.z.velocity),
                       emitter.drive * seconds);
}

void stir(const Simulation& sim, const Stir& stir) {
    const Brush& brush = stir.brush;
    const BrushPath path{source_position(sim, stir.from, stir.z.from),
                         source_position(sim, stir.to, stir.z.to), brush.radius};
    for (Scalar& scalar : sim.state.scalars) {
        if (brush.erase > 0) erase(sim, scalar, path, brush.erase);
        if (!brush.liquid && !brush.drain)
            add_scalar(sim, scalar, path, scalar.spec().from_brush(brush));
    }
    if (sim.state.liquid && (brush.liquid || brush.drain)) liquid::pour_or_drain(sim, stir);
    if (sim.state.liquid) liquid::deposit_scalars(sim);
    add_divergence(sim, {path.to, path.to, brush.radius},
                   brush.swell * std::min(stir.seconds, 1.0));
    if (path.is_spot() || brush.strength == 0) return;
    const Vec3 displacement = path.to - path.from;
    const double seconds = std::max(stir.seconds, length_of(displacement) / max_pointer_speed);
    const double strength = std::min(brush.strength, max_brush_strength);
    drive_velocity(sim, path, displacement / seconds * (brush.strength / strength), strength);
}

void apply_emitters(const Simulation& sim, double begin, double seconds) {
    if (!sim.scene.emitters.enabled) return;
    for (const Emitter& given : sim.scene.emitters.list) {
        const double late = std::max(given.start - begin, 0.0);
        const double idle = late + std::max(begin + seconds - given.stop, 0.0);
        if (!(idle < seconds) || given.liquid || given.drain) continue;
        Emitter emitter = emitter_at(given, begin + late + (seconds - idle) / 2);
        emitter.color = rotate_hue(emitter.color, emitter.cycle * begin);
        emit(sim, emitter, seconds - idle);
    }
}

void apply_sources(const Simulation& sim, StepInterval interval) {
    for (const Stroke& stroke : sim.scene.strokes)
        play_stroke(stroke, interval.begin, interval.end,
                    [&](const Stir& segment) { stir(sim, segment); });
    apply_emitters(sim, interval.begin, sim.scene.time.step - sim.state.progress.unemitted);
}

} // namespace whorl
