#include "ui/state/box_shape.h"

#include "scene/dimensions.h"
#include "scene/keys/parameter_tables.h"
#include "scene/object_lists.h"

#include <fmt/format.h>

namespace whorl::ui {
namespace {

/// The edits that multiply the x of each object's position by `stretch`.
std::vector<Set> stretched_positions(const Scene& scene, double stretch) {
    std::vector<Set> edits;
    for_each_list(scene, [&]<class Item>(std::string_view name, const std::vector<Item>& list) {
        if (std::is_same_v<Item, Joint> ||
            (std::is_same_v<Item, Obstacle> && !scene.joints.empty()))
            return;
        for (const Parameter<Item>& parameter : parameters<Item>()) {
            if (parameter.key != "at" && parameter.key != "to") continue;
            for (std::size_t i = 0; i < list.size(); ++i) {
                std::optional<Value> value = parameter.get(list[i]);
                auto* const position = value ? std::get_if<std::vector<double>>(&*value) : nullptr;
                // In 3D a position that has been left out has only two numbers, and cannot be set
                // so.
                if (!position || std::ssize(*position) != axes_of(scene)) continue;
                if constexpr (std::is_same_v<Item, Start>)
                    if (list[i].shape == Pattern::everywhere || list[i].shape == Pattern::noise)
                        continue;
                position->front() *= stretch;
                edits.push_back({fmt::format("{}.{}.{}", name, i, parameter.key), *value});
            }
        }
    });
    return edits;
}

} // namespace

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
