#include "ui/state/box_shape.h"

#include "geometry/signed_distance.h"
#include "scene/dimensions.h"
#include "scene/keys/parameter_tables.h"
#include "scene/object_lists.h"

#include <cmath>
#include <fmt/format.h>

namespace whorl::ui {
namespace {

/// The new value of a key that holds a position or a stroke's path, with x multiplied by `stretch`
/// and then `shift` added.
template <class Item>
std::optional<Value> stretched(const Item& item, const Parameter<Item>& parameter, int axes,
                               double stretch, Vec3 shift) {
    std::optional<Value> value = parameter.get(item);
    if constexpr (std::is_same_v<Item, Start>)
        if (item.shape == Pattern::everywhere || item.shape == Pattern::noise) return {};
    if constexpr (std::is_same_v<Item, Obstacle>) // A wall moves as a whole, and keeps its shape.
        if (const Vec2 at = pose_of(item).at; parameter.key == "at" && !value)
            value = std::vector{at.x, at.y};
    if (!value) return {};
    if (auto* const path = std::get_if<std::vector<std::vector<double>>>(&*value);
        path && std::is_same_v<Item, Stroke>) {
        for (std::vector<double>& point : *path) {
            point.at(1) *= stretch;
            for (int axis = 0; axis < axes; ++axis) point.at(axis + 1) += shift[axis];
        }
        return value;
    }
    // In 3D a position that has been left out has only two numbers, and cannot be set so.
    auto* const position = std::get_if<std::vector<double>>(&*value);
    if ((parameter.key != "at" && parameter.key != "to") || !position ||
        std::ssize(*position) != axes)
        return {};
    position->front() *= stretch;
    for (int axis = 0; axis < axes; ++axis) position->at(axis) += shift[axis];
    return value;
}

std::vector<Set> stretched_positions(const Scene& scene, double stretch, Vec3 shift = Vec3(0)) {
    std::vector<Set> edits;
    for_each_list(scene, [&]<class Item>(std::string_view name, const std::vector<Item>& list) {
        if (std::is_same_v<Item, Joint> ||
            (std::is_same_v<Item, Obstacle> && !scene.joints.empty()))
            return;
        for (const Parameter<Item>& parameter : parameters<Item>())
            for (std::size_t i = 0; i < list.size(); ++i)
                if (auto value = stretched(list[i], parameter, axes_of(scene), stretch, shift))
                    edits.push_back(
                        {fmt::format("{}.{}.{}", name, i, parameter.key), std::move(*value)});
    });
    return edits;
}

} // namespace

void resize_box(live::LiveSession& live, Vec3 size) {
    live.end_edit();
    live.name_edit("the size of the box");
    for (const live::Side side : live.sides()) {
        const Scene scene = live.scene(side);
        const Vec3 before(scene.domain.size, scene.domain.depth.value_or(0));
        std::vector sides{size.x, size.y, size.z};
        sides.resize(axes_of(scene));
        live.submit(Set{"domain.size", sides}, side);
        if (live.scene(side).domain.size == scene.domain.size &&
            live.scene(side).domain.depth == scene.domain.depth)
            continue;
        if (size.y != before.y)
            live.submit(Set{"grid.resolution",
                            std::int64_t{std::llround(scene.grid.resolution * size.y / before.y)}},
                        side);
        if (const Vec3 shift = Vec3(0, 0.5, 0.5) * (size - before); shift != Vec3(0))
            for (Set& edit : stretched_positions(scene, 1, shift))
                live.submit(std::move(edit), side);
    }
    live.end_edit();
}

void reshape_box(live::LiveSession& live, double aspect) {
    live.end_edit();
    live.name_edit("the shape of the box");
    for (const live::Side side : live.sides()) {
        const Scene scene = live.scene(side);
        const Vec2 before = scene.domain.size;
        std::vector size{aspect * before.y, before.y};
        if (scene.domain.depth) size.push_back(*scene.domain.depth);
        live.submit(Set{"domain.size", size}, side);
        if (live.scene(side).domain.size == before) continue;
        for (Set& edit : stretched_positions(scene, size.front() / before.x))
            live.submit(std::move(edit), side);
    }
    live.end_edit();
}

} // namespace whorl::ui
