#include "scene/checks/warnings.h"

#include "geometry/image.h"
#include "scene/carried_scalars.h"
#include "scene/dimensions.h"
#include "scene/edges.h"
#include "scene/formulas/peaks.h"
#include "scene/keys/options.h"
#include "scene/methods.h"
#include "scene/object_lists.h"

#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>
#include <type_traits>

namespace whorl {
namespace {

/// A key that only some shapes, or some kinds of joint, read.
template <class Kind>
struct ShapeKey {
    std::string_view key;
    bool is_changed;
    std::initializer_list<Kind> readers;
};

template <class Kind>
std::vector<UnusedKey> unused_by(Kind shape, std::span<const Option> words,
                                 std::initializer_list<ShapeKey<Kind>> keys) {
    std::vector<UnusedKey> unused;
    for (const auto& [key, is_changed, readers] : keys)
        if (is_changed && std::ranges::count(readers, shape) == 0)
            unused.push_back(
                {std::string(key), fmt::format(R"(on the {} "{}")",
                                               std::is_same_v<Kind, JointKind> ? "kind" : "shape",
                                               words[static_cast<std::size_t>(shape)].word)});
    return unused;
}

std::vector<UnusedKey> unused_by(const Obstacle& obstacle) {
    using enum Shape;
    const Obstacle defaults;
    std::vector<UnusedKey> unused =
        unused_by(obstacle.shape, shapes,
                  {{"radius", obstacle.radius != defaults.radius, {circle, sphere}},
                   {"size",
                    size_3d(obstacle.size, obstacle.z.size) != size_3d(defaults.size, {}),
                    {box, ellipse, picture, text, mesh}},
                   {"thickness", obstacle.thickness != defaults.thickness, {wall}},
                   {"chord", obstacle.chord != defaults.chord, {airfoil}},
                   {"naca", obstacle.naca != defaults.naca, {airfoil}}});
    if (obstacle.shape == airfoil && obstacle.naca != defaults.naca && !obstacle.file.name.empty())
        unused.push_back({"naca", R"(with a "file")"});
    // Friction and bounce act on any obstacle that a free body touches.
    for (const auto& [key, is_changed] : {std::pair("free", obstacle.free != defaults.free),
                                          {"spring", obstacle.spring != 0},
                                          {"damping", obstacle.damping != 0}})
        if (is_changed && !is_free(obstacle)) unused.push_back({key, R"(without a "density")"});
    return unused;
}

std::vector<UnusedKey> unused_by(const Joint& joint) {
    using enum JointKind;
    return unused_by(joint.kind, joint_kinds,
                     {{"from", joint.from.has_value(), {spring, rope}},
                      {"length", joint.length.has_value(), {spring, rope}},
                      {"stiffness", joint.stiffness.has_value(), {hinge, spring}},
                      {"damping", joint.damping != 0, {hinge, spring}}});
}

std::vector<UnusedKey> unused_by(const Start& start) {
    using enum Pattern;
    const Start defaults;
    std::vector<UnusedKey> unused =
        unused_by(start.shape, patterns,
                  {{"at",
                    position_3d(start.at, start.z.at) != position_3d(defaults.at, {}),
                    {circle, sphere, box, vortex, lattice, picture, text}},
                   {"radius", start.radius != defaults.radius, {circle, sphere, vortex}},
                   {"size",
                    size_3d(start.size, start.z.size) != size_3d(defaults.size, {}),
                    {box, lattice, noise, picture, text}},
                   {"soft", start.soft != defaults.soft, {circle, sphere, box}}});
    if (start.ink != defaults.ink && !start.color && !artwork_of(start))
        unused.push_back({"ink", R"(without a "color")"});
    return unused;
}

std::vector<UnusedKey> unused_by(const Emitter& emitter) {
    if (emitter.velocity || emitter.drive == Emitter{}.drive) return {};
    return {{"drive", R"(without a "velocity")"}};
}

std::vector<UnusedKey> unused_by(const Probe& probe) {
    if (probe.to || probe.samples == Probe{}.samples) return {};
    return {{"samples", R"(without "to")"}};
}

std::vector<UnusedKey> unused_by(const Stroke& /*stroke*/) {
    return {};
}

/// The keys that need a liquid if there is none, and those that a liquid ignores if there is one.
void add_keys_unused_by_phase(const Scene& scene, std::vector<UnusedKey>& all) {
    const auto add_if = [&](bool is_set, std::string key, bool needs_liquid) {
        if (is_set && needs_liquid != scene.liquid.enabled)
            all.push_back(
                {std::move(key), needs_liquid ? R"(without a "liquid")" : R"(in a "liquid")"});
    };
    add_if(scene.liquid.surface_tension != 0, "liquid.surface_tension", true);
    add_if(scene.fluid.vorticity != 0, "fluid.vorticity", false);
    add_if(fuel_scalar.is_used_by(scene), "fuel", false);
    for (std::size_t i = 0; i < scene.emitters.list.size(); ++i) {
        add_if(scene.emitters.list[i].drain, fmt::format("emitter.{}.drain", i), true);
        add_if(scene.emitters.list[i].swell != 0, fmt::format("emitter.{}.swell", i), false);
    }
}

} // namespace

std::string UnusedKey::warning() const {
    return fmt::format(R"("{}" has no effect {})", key, reason);
}

std::vector<UnusedKey> unused_keys(const Scene& scene) {
    std::vector<UnusedKey> all;
    for_each_list(*WithPeaks(scene), [&](std::string_view name, const auto& list) {
        for (std::size_t i = 0; i < list.size(); ++i)
            for (const auto& [key, reason] : unused_by(list[i]))
                all.push_back({fmt::format("{}.{}.{}", name, i, key), reason});
    });
    for (std::size_t i = 0; i < scene.joints.size(); ++i)
        if (std::ranges::none_of(scene.joints[i].bodies,
                                 [&](int body) { return is_free(scene.obstacles.at(body)); }))
            all.push_back(
                {fmt::format("joint.{}.bodies", i), R"(unless one of them has a "density")"});
    for (std::size_t i = 0; i < scene.obstacles.size(); ++i) {
        const Freedom free = freedom_of(scene.obstacles[i]);
        for (const Formula& formula : scene.obstacles[i].formulas)
            if (formula.key == "angle" || formula.key == "spin" ? free.turn
                : formula.component == 0                        ? free.x
                                                                : free.y)
                all.push_back(
                    {fmt::format("obstacle.{}.{}", i, formula.key),
                     R"(after time zero, where "free" leaves that motion to the forces)"});
    }
    add_keys_unused_by_phase(*WithPeaks(scene), all);
    if (stream_of(scene) != Vec3(0) && !has_edge(scene, EdgeKind::far_field))
        all.push_back({"edges.stream", R"(unless an edge is "far-field")"});
    if (pressure_solver_of(scene) != scene.pressure.solver)
        all.push_back({"pressure.solver",
                       R"(with a free body, for which "multigrid" is used in place of sweeps)"});
    return all;
}

std::vector<std::string> with_few_unused_keys(std::vector<std::string> warnings) {
    constexpr std::size_t max_shown = 5;
    const std::size_t count = warnings.size();
    if (count <= max_shown) return warnings;
    warnings.resize(max_shown);
    warnings.push_back(fmt::format("keys with no effect: {} in all", count));
    return warnings;
}

} // namespace whorl
