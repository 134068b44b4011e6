#include "scene/checks/warnings.h"

#include "geometry/image.h"
#include "scene/dimensions.h"
#include "scene/keys/options.h"
#include "scene/object_lists.h"

#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>

namespace whorl {
namespace {

/// A key that only some shapes read.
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
                {std::string(key),
                 fmt::format(R"(on the shape "{}")", words[static_cast<std::size_t>(shape)].word)});
    return unused;
}

std::vector<UnusedKey> unused_by(const Obstacle& obstacle) {
    using enum Shape;
    const Obstacle defaults;
    return unused_by(obstacle.shape, shapes,
                     {{"radius", obstacle.radius != defaults.radius, {circle, sphere}},
                      {"size",
                       size_3d(obstacle.size, obstacle.z.size) != size_3d(defaults.size, {}),
                       {box, picture, text}},
                      {"thickness", obstacle.thickness != defaults.thickness, {wall}},
                      {"chord", obstacle.chord != defaults.chord, {airfoil}},
                      {"naca", obstacle.naca != defaults.naca, {airfoil}}});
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

} // namespace

std::string UnusedKey::warning() const {
    return fmt::format(R"("{}" has no effect {})", key, reason);
}

std::vector<UnusedKey> unused_keys(const Scene& scene) {
    std::vector<UnusedKey> all;
    for_each_list(scene, [&](std::string_view name, const auto& list) {
        for (std::size_t i = 0; i < list.size(); ++i)
            for (const auto& [key, reason] : unused_by(list[i]))
                all.push_back({fmt::format("{}.{}.{}", name, i, key), reason});
    });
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
