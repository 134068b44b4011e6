#include "io/unread_keys.h"

#include "core/image.h"
#include "core/lists.h"
#include "core/options.h"
#include "core/parameter_tables.h"

#include <fmt/format.h>

#include <algorithm>

namespace whorl::io {
namespace {

/// A key that only some shapes read.
template <class Kind>
struct ShapeKey {
    std::string_view key;
    std::vector<Kind> readers;
};

struct Unread {
    std::string_view key;
    std::string when;
};

template <class Kind>
std::vector<Unread> unread_by(Kind shape, std::span<const Option> words,
                              const std::vector<ShapeKey<Kind>>& keys) {
    std::vector<Unread> unread;
    for (const auto& [key, readers] : keys)
        if (std::ranges::count(readers, shape) == 0)
            unread.push_back({key, fmt::format(R"(on the shape "{}")",
                                               words[static_cast<std::size_t>(shape)].word)});
    return unread;
}

std::vector<Unread> unread_by(const Obstacle& obstacle) {
    using enum Shape;
    return unread_by(obstacle.shape, shapes,
                     {{"radius", {circle, sphere}},
                      {"size", {box, picture, text}},
                      {"thickness", {wall}},
                      {"chord", {airfoil}},
                      {"naca", {airfoil}}});
}

std::vector<Unread> unread_by(const Start& start) {
    using enum Pattern;
    std::vector<Unread> unread =
        unread_by(start.shape, patterns,
                  {{"at", {circle, sphere, box, vortex, lattice, picture, text}},
                   {"radius", {circle, sphere, vortex}},
                   {"size", {box, lattice, noise, picture, text}},
                   {"soft", {circle, sphere, box}}});
    if (!start.color && !artwork_of(start)) unread.push_back({"ink", R"(without a "color")"});
    return unread;
}

std::vector<Unread> unread_by(const Emitter& emitter) {
    if (emitter.velocity) return {};
    return {{"drive", R"(without a "velocity")"}};
}

std::vector<Unread> unread_by(const Probe& probe) {
    if (probe.to) return {};
    return {{"samples", R"(without "to")"}};
}

std::vector<Unread> unread_by(const Stroke& /*stroke*/) {
    return {};
}

} // namespace

std::vector<std::string> unread_keys(const ReadScene& read) {
    std::vector<std::string> warnings;
    for_each_list(read.scene,
                  [&]<class Item>(std::string_view name, const std::vector<Item>& list) {
                      for (std::size_t i = 0; i < list.size(); ++i) {
                          for (const auto& [key, when] : unread_by(list[i])) {
                              const Parameter<Item>& parameter = find_parameter<Item>(key);
                              const std::string whole = fmt::format("{}.{}.{}", name, i, key);
                              const std::optional<std::string> place = read.places.of(whole);
                              if (place && parameter.get(list[i]) != parameter.get({}))
                                  warnings.push_back(fmt::format(R"({}: "{}" has no effect {})",
                                                                 *place, whole, when));
                          }
                      }
                  });
    return warnings;
}

} // namespace whorl::io
