#include "cpu/sources.h"

#include "base/color.h"
#include "cpu/measure.h"
#include "scene/space.h"
#include "scene/stroke.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace whorl::cpu {
namespace {

/// A brush is not followed around a periodic axis more often than this, each way.
constexpr double most_brush_laps = 4;

/// In 2D it lies at z = 0.
struct Path {
    Vec3 from;
    Vec3 to;
    double radius;
};

/// Calls `touch` with the footprint of `path`, and of each of its images across the seams.
template <class Touch>
void for_each_image(const Field& field, const Path& path, const Touch& touch) {
    const Vec3 size = field.grid().extent();
    const Vec3 wraps(field.boundary().wraps());
    const Vec3 home = wraps * glm::floor((path.from + path.to) / 2.0 / size);
    const Vec3 extent =
        glm::abs(path.to - path.from) / 2.0 + 3 * std::max(path.radius, field.grid().h);
    const glm::ivec3 laps = wraps * glm::min(glm::ceil(extent / size), most_brush_laps);
    for_cells(-laps, laps, [&](glm::ivec3 lap) {
        const Vec3 moved = (Vec3(lap) - home) * size;
        touch(Footprint(field, path.from + moved, path.to + moved, path.radius));
    });
}

/// A brush that was widened is thinned along each axis but that of its path.
double thinning_of(const Footprint& footprint, bool round, const Field& field) {
    const double once = footprint.thinning;
    return once * (round ? once : 1) * (field.grid().is_3d() ? once : 1);
}

Vec3 place_in(const State& state, Vec2 at, Third z) {
    return state.pressure.grid().is_3d() ? place_of(at, z) : Vec3(at, 0);
}

double length_of(Vec3 vector) {
    return std::hypot(std::hypot(vector.x, vector.y), vector.z);
}

void add(std::span<Field> fields, const Path& path, std::array<float, 3> values, double amount,
         const Painter& painter) {
    const bool round = path.from == path.to;
    for_each_image(fields[0], path, [&](const Footprint& footprint) {
        const double thinned = amount * thinning_of(footprint, round, fields[0]);
        Splat splat{round ? Splat::Kind::pour : Splat::Kind::lay, footprint, values};
        for (float& value : splat.values) value = static_cast<float>(value * thinned);
        painter.splat(fields, splat);
    });
}

void add_ink(State& state, const Path& path, Color color, double amount, const Painter& painter) {
    if (amount == 0) return;
    state.inked = true;
    add(state.ink, path, linear_rgb(color), amount, painter);
}

void add_heat(State& state, const Path& path, double amount, const Painter& painter) {
    if (amount == 0) return;
    add({&*state.temperature, 1}, path, {1}, amount, painter);
    state.heat_given += std::abs(amount);
}

void add_swell(State& state, const Path& spot, double amount, const Painter& painter) {
    if (amount == 0) return;
    add({&*state.swell, 1}, spot, {1}, amount, painter);
    state.swelling = state.jolted = true;
}

void wipe(State& state, const Path& path, double amount, const Painter& painter) {
    const auto one = [&](std::span<Field> fields, float target) {
        for_each_image(fields[0], path, [&](const Footprint& footprint) {
            painter.splat(fields, {path.from == path.to ? Splat::Kind::drive : Splat::Kind::wipe,
                                   footprint,
                                   {target},
                                   static_cast<float>(amount)});
        });
    };
    const double before = painter.ink();
    one(state.ink, 0);
    state.ledger.faded += before - painter.ink();
    const TemperatureScale& scale = state.temperature_scale;
    if (state.temperature) one({&*state.temperature, 1}, scale.stored(scale.ambient));
}

/// Components that are sampled at the same places share their weights.
void push(State& state, Splat::Kind kind, const Path& path, Vec3 target, double grip,
          const Painter& painter) {
    state.fastest_given = std::max(state.fastest_given, length_of(target));
    state.jolted = true;
    const int axes = state.pressure.grid().axes();
    const int count = is_staggered(state.velocity) ? 1 : axes;
    for (int k = 0; k < axes; k += count) {
        for_each_image(state.velocity[k], path, [&](const Footprint& footprint) {
            const double thinning =
                thinning_of(footprint, kind == Splat::Kind::drive, state.pressure);
            painter.splat(std::span(state.velocity).subspan(k, count),
                          {kind,
                           footprint,
                           {static_cast<float>(target[k]), static_cast<float>(target.y),
                            static_cast<float>(target.z)},
                           static_cast<float>(grip * thinning)});
        });
    }
}

} // namespace

void emit(State& state, const Emitter& emitter, double seconds, const Painter& painter) {
    const Vec3 at = place_in(state, emitter.at, emitter.z.at);
    const Path spot{at, at, emitter.radius};
    add_ink(state, spot, emitter.color, emitter.rate * seconds, painter);
    add_heat(state, spot, emitter.heat * seconds, painter);
    add_swell(state, spot, emitter.swell * seconds, painter);
    if (emitter.velocity)
        push(state, Splat::Kind::drive, spot, vector_of(*emitter.velocity, emitter.z.velocity),
             emitter.drive * seconds, painter);
}

void stir(State& state, const Stir& stir, const Painter& painter) {
    const Brush& brush = stir.brush;
    const Path path{place_in(state, stir.from, stir.z.from), place_in(state, stir.to, stir.z.to),
                    brush.radius};
    if (brush.erase > 0) wipe(state, path, brush.erase, painter);
    add_ink(state, path, brush.color, brush.ink, painter);
    add_heat(state, path, brush.heat, painter);
    add_swell(state, {path.to, path.to, brush.radius}, brush.swell * std::min(stir.seconds, 1.0),
              painter);
    if (path.from == path.to || brush.strength == 0) return;
    const Vec3 way = path.to - path.from;
    const double seconds = std::max(stir.seconds, length_of(way) / max_pointer_speed);
    const double grip = std::min(brush.strength, max_grip);
    push(state, Splat::Kind::drag, path, way / seconds * (brush.strength / grip), grip, painter);
}

void apply_emitters(State& state, const Scene& scene, double begin, double seconds,
                    const Painter& painter) {
    if (!scene.emitters.enabled) return;
    for (Emitter emitter : scene.emitters.list) {
        const double idle =
            std::max(emitter.start - begin, 0.0) + std::max(begin + seconds - emitter.stop, 0.0);
        emitter.color = with_hue_turned(emitter.color, emitter.cycle * begin);
        if (idle < seconds) emit(state, emitter, seconds - idle, painter);
    }
}

void apply_sources(State& state, const Scene& scene, Solver::Interval interval,
                   const Painter& painter) {
    for (const Stroke& stroke : scene.strokes)
        play_stroke(stroke, interval.begin, interval.end,
                    [&](const Stir& piece) { stir(state, piece, painter); });
    apply_emitters(state, scene, interval.begin, scene.time.step - state.progress.unemitted,
                   painter);
}

void with_kernels(State& state, Scratch& scratch, FunctionRef<void(const Painter&)> work) {
    work({[&](std::span<Field> fields, const Splat& splat) {
              const double added = paint(fields, splat, scratch);
              if (fields.data() == state.ink.data())
                  state.ledger.added += ink_amount(added, state.ink);
          },
          [&] { return measure_ink(state.ink, scratch).amount; }});
}

} // namespace whorl::cpu
