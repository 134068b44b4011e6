#include "scene/checks/validate.h"

#include "base/color.h"
#include "geometry/contour_distance.h"
#include "geometry/image.h"
#include "scene/dimensions.h"
#include "scene/edges.h"
#include "scene/edit.h"
#include "scene/engine.h"
#include "scene/keys/options.h"
#include "scene/keys/parameter_tables.h"
#include "scene/object_lists.h"
#include "whorl/error.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <numeric>

namespace whorl {
namespace {

/// Checks a struct that a program has filled in against the same limits as a file.
template <class Owner>
void check_limits(const Owner& owner) {
    Owner scratch;
    for (const auto& parameter : parameters<Owner>())
        if (const auto value = read_slot(parameter.peek(owner)))
            write_slot(parameter.slot(scratch), parameter, *value);
}

void check_loaded(const Artwork& artwork, const std::string& key) {
    if (!artwork.name.empty() && !artwork.image)
        throw InputError(
            fmt::format("\"{}\" is {}, which has not been loaded; a scene file does that", key,
                        to_text(artwork.name)),
            {key});
    if (artwork.image && artwork.image->width == 0 && key != "file")
        throw InputError(
            fmt::format("\"{}\" is {}, which is not a picture", key, to_text(artwork.name)), {key});
}

/// Checks that "picture" and "text" are set exactly when the shape of the same name is chosen.
template <class Object>
void check_artworks(const Object& object, std::span<const Option> kinds) {
    const std::string_view shape = kinds[static_cast<std::size_t>(object.shape)].word;
    for (const auto& [key, artwork] :
         {std::pair{"picture", &object.picture}, {"text", &object.text}}) {
        if (shape == key && artwork->name.empty())
            throw InputError(fmt::format(R"(the shape "{0}" needs its {1}, such as {0} = "{2}")",
                                         key, shape == "text" ? "words" : "file",
                                         shape == "text" ? "Hello" : "logo.png"),
                             {key, "shape"});
        if (shape != key && !artwork->name.empty())
            throw InputError(
                fmt::format(R"("{0}" needs shape = "{0}", and "shape" is "{1}")", key, shape),
                {key});
        check_loaded(*artwork, key);
    }
}

/// Checks that "file" holds what the shape reads: an airfoil's section, or a mesh.
void check_file(const Obstacle& obstacle) {
    const Artwork& file = obstacle.file;
    if (file.name.empty() && obstacle.shape == Shape::mesh)
        throw InputError(R"(the shape "mesh" needs its "file", such as file = "wing.stl")",
                         {"file", "shape"});
    if (file.name.empty()) return;
    check_loaded(file, "file");
    if (!file.image->mesh && file.image->section.empty())
        throw InputError(
            fmt::format(R"("file" is {}, a picture; use "picture" for that)", to_text(file.name)),
            {"file"});
    if (obstacle.shape != (file.image->mesh ? Shape::mesh : Shape::airfoil))
        throw InputError(fmt::format(R"("file" is {}, which needs shape = "{}")",
                                     to_text(file.name), file.image->mesh ? "mesh" : "airfoil"),
                         {"file", "shape"});
}

void check_solid(const Obstacle& obstacle) {
    const Artwork* const artwork = artwork_of(obstacle);
    if (artwork && contours_of(*artwork->image)->loops().empty())
        throw InputError(fmt::format("nothing in {} is solid; opaque parts are solid or, in a "
                                     "picture with no transparency, dark parts",
                                     to_text(artwork->name)),
                         {obstacle.shape == Shape::text ? "text" : "picture"});
}

/// Limits each side of a 3D grid, since a long, thin one would be nearly all padding.
void check_3d_sides(const Scene& scene, double longest) {
    if (scene.grid.resolution > max_3d_resolution)
        throw InputError(fmt::format(R"("grid.resolution" is {}, past the limit of {} in 3D)",
                                     scene.grid.resolution, max_3d_resolution),
                         {"grid.resolution"});
    if (longest > max_3d_side)
        throw InputError(fmt::format(R"("domain.size" and "grid.resolution" make a side of {:.0f} )"
                                     "cells, past the limit of {} in 3D; lower either",
                                     longest, max_3d_side),
                         {"domain.size", "grid.resolution"});
}

void check_cells(const Scene& scene) {
    std::vector<double> counts{snapped_columns(scene), 1.0 * scene.grid.resolution};
    if (is_3d(scene)) counts.push_back(snapped_layers(scene));
    if (std::ranges::min(counts) < 1)
        throw InputError(fmt::format("\"domain.size\" is {} than one cell at resolution {}; "
                                     "widen it or raise \"grid.resolution\"",
                                     counts[0] < 1 ? "narrower" : "shallower",
                                     scene.grid.resolution),
                         {"domain.size", "grid.resolution"});
    if (is_3d(scene)) check_3d_sides(scene, std::ranges::max(counts));
    for (const std::string key : {"domain.size", "ink.scale"}) {
        if (std::accumulate(counts.begin(), counts.end(), 1.0, std::multiplies()) > max_field_cells)
            throw InputError(fmt::format("\"{}\" and \"grid.resolution\" make a field of {:.0f} "
                                         "cells, past the limit of 2^26 ({:.0f}); lower either",
                                         key, fmt::join(counts, " × "), max_field_cells),
                             {key, "grid.resolution"});
        for (double& count : counts) count *= scene.ink.scale;
    }
}

std::string kind_key(std::size_t side) {
    return fmt::format("edges.{}.kind", side_names.at(side));
}

void check_edges(const Scene& scene) {
    const auto sides = all_edges(scene);
    for (std::size_t k = 0; k < sides.size(); ++k) {
        if (sides[k]->kind == EdgeKind::periodic && sides[k ^ 1]->kind != EdgeKind::periodic)
            throw InputError(fmt::format(R"("{}" is "periodic", so "{}" must be too)", kind_key(k),
                                         kind_key(k ^ 1)),
                             {kind_key(k), kind_key(k ^ 1)});
        if (sides[k]->kind == EdgeKind::inflow && !has_edge(scene, EdgeKind::outflow) &&
            !has_edge(scene, EdgeKind::far_field))
            throw InputError(
                fmt::format(
                    R"("{}" is "inflow", but the fluid has no way out; one edge, such as "{}", must be "outflow")",
                    kind_key(k), kind_key(k ^ 1)),
                {kind_key(0), kind_key(1), kind_key(2), kind_key(3), kind_key(4), kind_key(5)});
    }
}

void check_liquid(const Scene& scene) {
    if (!scene.liquid.enabled) return;
    if (is_3d(scene))
        throw InputError(R"(a "liquid" needs a 2D scene, and "domain.size" has three numbers)",
                         {"domain.size", "liquid.enabled"});
    for (std::size_t k = 0; k < side_names.size(); ++k)
        if (all_edges(scene)[k]->kind == EdgeKind::far_field)
            throw InputError(
                fmt::format(R"("{}" is "far-field", which a "liquid" cannot have; use "outflow")",
                            kind_key(k)),
                {kind_key(k), "liquid.enabled"});
}

void check_count(const Scene& scene) {
    std::size_t objects = 0;
    for_each_list(scene, [&](std::string_view, const auto& list) { objects += list.size(); });
    if (objects > max_scene_objects)
        throw InputError(fmt::format("the scene has {} objects, past the limit of {}", objects,
                                     max_scene_objects),
                         {list_names.begin(), list_names.end()});
}

void check_points(const Obstacle& obstacle) {
    const std::string_view shape = shapes.at(static_cast<std::size_t>(obstacle.shape)).word;
    const std::size_t min_points = obstacle.shape == Shape::polygon ? 3
                                   : obstacle.shape == Shape::wall  ? 2
                                                                    : 0;
    const std::size_t count = obstacle.points.size();
    if (count < min_points)
        throw InputError(
            fmt::format(R"(a {} needs at least {} "points", not {})", shape, min_points, count),
            {"points"});
    if (count > 0 && min_points == 0)
        throw InputError(
            fmt::format(R"("points" are for a "wall" or a "polygon", and "shape" is "{}")", shape),
            {"points"});
}

void check_engine(const Scene& scene) {
    if (scene.engine == Engine::gpu && is_3d(scene))
        throw InputError(R"("engine" is "gpu", which has no third axis, and "domain.size" makes )"
                         R"(this scene 3D; set "engine" to "cpu")",
                         {"engine", "domain.size"});
    const auto unsupported = unsupported_on_gpu(scene);
    if (!unsupported || scene.engine != Engine::gpu) return;
    if (unsupported->word.empty())
        throw InputError(fmt::format(R"({} Set "engine" to "cpu")", unsupported->reason),
                         {"engine", std::string(unsupported->key)});
    if (side_of_key(unsupported->key))
        throw InputError(
            fmt::format(R"("{}" = {} cannot go with "engine" = "gpu". {} Set "engine" to "cpu")",
                        unsupported->key, to_text(std::string(unsupported->word)),
                        unsupported->reason),
            {std::string(unsupported->key), "engine"});
    throw InputError(
        fmt::format(R"("{}" = "{}" cannot go with "engine" = "gpu". {} Set "preset" to )"
                    R"("classic" or "vivid", or "engine" to "cpu")",
                    unsupported->key, unsupported->word, unsupported->reason),
        {std::string(unsupported->key), "engine", "preset"});
}

void check_lesson(const Scene& scene) {
    if (scene.lesson.key.empty()) return;
    try {
        Scene edited = scene;
        edited.engine = Engine::cpu; // A lesson runs on the GPU even if its task does not.
        static_cast<void>(with_setting(std::move(edited), {scene.lesson.key, scene.lesson.value}));
    } catch (const InputError& error) {
        throw InputError(fmt::format(R"(in "lesson.key" and "lesson.value": {})", error.what()),
                         {"lesson.key", "lesson.value"});
    }
}

} // namespace

void validate_whole(const Scene& scene) {
    check_liquid(scene);
    check_cells(scene);
    check_bodies(scene);
    check_axes(scene);
    check_edges(scene);
    check_count(scene);
    check_engine(scene);
    if (!color_named(scene.show.background.name))
        check_loaded(scene.show.background, "show.background");
}

void validate(const Scene& scene) {
    check_limits(scene);
    for_each_list(scene, [](std::string_view name, const auto& list) {
        for (std::size_t i = 0; i < list.size(); ++i) {
            try {
                validate(list[i]);
            } catch (const InputError& error) {
                throw InputError(fmt::format("{} {}: {}", name, i + 1, error.what()), error.keys());
            }
        }
    });
    validate_whole(scene);
    check_lesson(scene);
}

void validate(const Obstacle& obstacle) {
    check_limits(obstacle);
    check_points(obstacle);
    check_artworks(obstacle, shapes);
    check_solid(obstacle);
    check_file(obstacle);
    const std::string& digits = obstacle.naca;
    if (digits.size() != 4 || digits.find_first_not_of("0123456789") != std::string::npos)
        throw InputError(
            fmt::format(R"("naca" must be four digits such as "2412", not {})", to_text(digits)),
            {"naca"});
}

void validate(const Start& start) {
    check_limits(start);
    check_artworks(start, patterns);
    if (start.liquid && start.shape >= Pattern::vortex && start.shape <= Pattern::noise)
        throw InputError(R"("liquid" needs a "shape" with an outline, such as "box" or "circle")",
                         {"liquid", "shape"});
    if (start.swirl != 0 && (start.shape < Pattern::vortex || start.shape > Pattern::noise))
        throw InputError(R"("swirl" needs the "shape" "vortex", "lattice" or "noise")", {"swirl"});
}

void validate(const Probe& probe) {
    check_limits(probe);
}

void validate(const Joint& joint) {
    check_limits(joint);
    const std::vector<int>& bodies = joint.bodies;
    if (bodies.empty() || bodies.size() > 2)
        throw InputError(
            fmt::format(R"("bodies" must name one or two obstacles, such as [0, 1], not {})",
                        bodies.size()),
            {"bodies"});
    if (bodies.size() == 2 && bodies[0] == bodies[1])
        throw InputError(
            fmt::format(R"("bodies" joins obstacle.{0} to itself; [{0}] ties it to the box)",
                        bodies[0]),
            {"bodies"});
}

void validate(const Emitter& emitter) {
    check_limits(emitter);
    if (emitter.liquid && emitter.drain)
        throw InputError(R"(an emitter cannot be both a tap, with "liquid", and a "drain")",
                         {"drain", "liquid"});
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
    validate(Stroke{{{0, stir.from, stir.z.from}, {0, stir.to, stir.z.to}}, stir.brush});
}

} // namespace whorl
