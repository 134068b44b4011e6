#include "cpu/sources.h"

#include "core/color.h"
#include "core/stroke.h"
#include "cpu/measure.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace whorl::cpu {
namespace {

/// A brush is not followed around a periodic axis more often than this, each way.
constexpr double most_laps = 4;

struct Path {
    Vec2 from;
    Vec2 to;
    double radius;
};

/// Calls `touch` with the footprint of `path`, and of each of its images across the seams.
template <class Touch>
void for_each_image(const Field& field, const Path& path, const Touch& touch) {
    const Vec2 size = field.grid().size();
    const Vec2 wraps(field.boundary().x.wraps, field.boundary().y.wraps);
    const Vec2 home = wraps * glm::floor((path.from + path.to) / 2.0 / size);
    const Vec2 extent =
        glm::abs(path.to - path.from) / 2.0 + 3 * std::max(path.radius, field.grid().h);
    const glm::ivec2 laps = wraps * glm::min(glm::ceil(extent / size), most_laps);
    for (int j = -laps.y; j <= laps.y; ++j) {
        for (int i = -laps.x; i <= laps.x; ++i) {
            const Vec2 moved = (Vec2(i, j) - home) * size;
            touch(Footprint(field, path.from + moved, path.to + moved, path.radius));
        }
    }
}

void add(std::span<Field> fields, const Path& path, std::array<float, 3> values, double amount,
         const Painter& painter) {
    const bool round = path.from == path.to;
    for_each_image(fields[0], path, [&](const Footprint& footprint) {
        const double thinned =
            amount * (round ? footprint.thinning * footprint.thinning : footprint.thinning);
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
    const auto one = [&](std::span<Field> fields) {
        for_each_image(fields[0], path, [&](const Footprint& footprint) {
            painter.splat(fields, {path.from == path.to ? Splat::Kind::drive : Splat::Kind::wipe,
                                   footprint,
                                   {},
                                   static_cast<float>(amount)});
        });
    };
    const double before = painter.ink();
    one(state.ink);
    state.ledger.faded += before - painter.ink();
    if (state.temperature) one({&*state.temperature, 1});
}

/// Components that are sampled at the same places share their weights.
void push(State& state, Splat::Kind kind, const Path& path, Vec2 target, double grip,
          const Painter& painter) {
    state.fastest_given = std::max(state.fastest_given, std::hypot(target.x, target.y));
    state.jolted = true;
    const int count = is_staggered(state.velocity) ? 1 : 2;
    for (int k = 0; k < 2; k += count) {
        for_each_image(state.velocity[k], path, [&](const Footprint& footprint) {
            const double thinning =
                footprint.thinning * (kind == Splat::Kind::drive ? footprint.thinning : 1);
            painter.splat(std::span(state.velocity).subspan(k, count),
                          {kind,
                           footprint,
                           {static_cast<float>(target[k]), static_cast<float>(target.y)},
                           static_cast<float>(grip * thinning)});
        });
    }
}

} // namespace

void emit(State& state, const Emitter& emitter, double seconds, const Painter& painter) {
    const Path spot{emitter.at, emitter.at, emitter.radius};
    add_ink(state, spot, emitter.color, emitter.rate * seconds, painter);
    add_heat(state, spot, emitter.heat * seconds, painter);
    add_swell(state, spot, emitter.swell * seconds, painter);
    if (emitter.velocity)
        push(state, Splat::Kind::drive, spot, *emitter.velocity, emitter.drive * seconds, painter);
}

void stir(State& state, const Stir& stir, const Painter& painter) {
    const Brush& brush = stir.brush;
    const Path path{stir.from, stir.to, brush.radius};
    if (brush.erase > 0) wipe(state, path, brush.erase, painter);
    add_ink(state, path, brush.color, brush.ink, painter);
    add_heat(state, path, brush.heat, painter);
    add_swell(state, {stir.to, stir.to, brush.radius}, brush.swell * std::min(stir.seconds, 1.0),
              painter);
    if (stir.from == stir.to || brush.strength == 0) return;
    const Vec2 way = stir.to - stir.from;
    const double seconds = std::max(stir.seconds, std::hypot(way.x, way.y) / max_pointer_speed);
    const double grip = std::min(brush.strength, max_grip);
    push(state, Splat::Kind::drag, path, way / seconds * (brush.strength / grip), grip, painter);
}

void apply_sources(State& state, const Scene& scene, Solver::Interval interval,
                   const Painter& painter) {
    const double dt = scene.time.step;
    for (const Stroke& stroke : scene.strokes)
        play_stroke(stroke, interval.begin, interval.end,
                    [&](const Stir& piece) { stir(state, piece, painter); });
    if (!scene.emitters.enabled) return;
    for (Emitter emitter : scene.emitters.list) {
        const double idle = std::max(emitter.start - interval.begin, 0.0) +
                            std::max(interval.begin + dt - emitter.stop, 0.0);
        emitter.color = with_hue_turned(emitter.color, emitter.cycle * interval.begin);
        if (idle < dt) emit(state, emitter, dt - idle, painter);
    }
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
