#include "core/validate.h"

#include "core/grid.h"
#include "core/parameter_tables.h"
#include "whorl/error.h"

#include <fmt/format.h>

#include <cmath>

namespace whorl {
namespace {

/// A struct filled in by a program is held to the same limits as a file.
template <class Owner>
void check_limits(const Owner& owner) {
    Owner scratch;
    for (const auto& parameter : parameters<Owner>())
        if (const auto value = parameter.get(owner)) parameter.set(scratch, *value);
}

void check_cells(const Scene& scene) {
    const double columns = snapped_columns(scene);
    const double rows = scene.grid.resolution;
    if (columns < 1)
        throw InputError(fmt::format("\"domain.size\" is narrower than one cell at resolution {}; "
                                     "widen it or raise \"grid.resolution\"",
                                     rows),
                         {"domain.size", "grid.resolution"});
    const double scale = scene.ink.scale;
    if (columns * rows * scale * scale <= max_field_cells) return;
    const bool flow_fits = columns * rows <= max_field_cells;
    const std::string key = flow_fits ? "ink.scale" : "domain.size";
    const double factor = flow_fits ? scale : 1;
    throw InputError(fmt::format("\"{}\" and \"grid.resolution\" make a field of {:.0f} × {:.0f} "
                                 "cells, past the limit of 2^26 ({:.0f}); lower either",
                                 key, columns * factor, rows * factor, max_field_cells),
                     {key, "grid.resolution"});
}

void check_seam(Edge one, Edge other, std::string_view one_side, std::string_view other_side) {
    if ((one.kind == EdgeKind::periodic) == (other.kind == EdgeKind::periodic)) return;
    if (other.kind == EdgeKind::periodic) std::swap(one_side, other_side);
    const std::string periodic = fmt::format("edges.{}.kind", one_side);
    const std::string opposite = fmt::format("edges.{}.kind", other_side);
    throw InputError(fmt::format(R"("{}" is "periodic", so "{}" must be too)", periodic, opposite),
                     {periodic, opposite});
}

/// Whichever of two opposite edges has changed takes the other along.
void follow(Edge& one, Edge& other, Edge one_before) {
    if (one.kind != one_before.kind) other = one;
    one = other;
}

void check_lesson(const Scene& scene) {
    if (scene.lesson.key.empty()) return;
    try {
        static_cast<void>(with_setting(scene, {scene.lesson.key, scene.lesson.value}));
    } catch (const InputError& error) {
        throw InputError(fmt::format(R"(in "lesson.key" and "lesson.value": {})", error.what()),
                         {"lesson.key", "lesson.value"});
    }
}

} // namespace

void validate(const Scene& scene) {
    check_limits(scene);
    check_cells(scene);
    check_seam(scene.edges.left, scene.edges.right, "left", "right");
    check_seam(scene.edges.bottom, scene.edges.top, "bottom", "top");
    check_lesson(scene);
    const std::size_t objects = scene.emitters.list.size() + scene.strokes.size();
    if (objects > max_scene_objects)
        throw InputError(fmt::format("the scene has {} emitters and strokes, past the limit of {}",
                                     objects, max_scene_objects),
                         {"emitter", "stroke"});
    for (const Emitter& emitter : scene.emitters.list) validate(emitter);
    for (const Stroke& stroke : scene.strokes) validate(stroke);
}

void validate(const Emitter& emitter) {
    check_limits(emitter);
    if (emitter.stop < emitter.start)
        throw InputError(
            fmt::format(R"("stop" ({:g}) is before "start" ({:g}))", emitter.stop, emitter.start),
            {"stop"});
}

void validate(const Stroke& stroke) {
    check_limits(stroke);
}

void validate(const Stir& stir) {
    if (!(stir.seconds > 0))
        throw InputError(fmt::format("a stir must take some time, not {} s", stir.seconds));
    validate(Stroke{{{0, stir.from}, {0, stir.to}}, stir.brush});
}

Scene with_setting(Scene scene, const Set& set) {
    const Scene::Edges before = scene.edges;
    find_parameter<Scene>(set.key).set(scene, set.value);
    follow(scene.edges.left, scene.edges.right, before.left);
    follow(scene.edges.bottom, scene.edges.top, before.bottom);
    check_cells(scene);
    return scene;
}

} // namespace whorl
