#include "ui/state/scene_groups.h"

#include "scene/carried_scalars.h"
#include "scene/dimensions.h"
#include "scene/edges.h"
#include "scene/methods.h"

namespace whorl::ui {

SceneGroup group_of(const Scene& scene) {
    if (is_3d(scene)) return SceneGroup::volume;
    if (scene.liquid.enabled) return SceneGroup::water;
    // The gallery asks in every frame, so this does not search for the peaks of formulas.
    const auto has_fuel_formula = [](const auto& source) {
        return std::ranges::count(source.formulas, "fuel", &Formula::key) > 0;
    };
    if (fuel_scalar.is_used_by(scene) || std::ranges::any_of(scene.starts, has_fuel_formula) ||
        std::ranges::any_of(scene.emitters.list, has_fuel_formula))
        return SceneGroup::fire;
    if (has_free_bodies(scene)) return SceneGroup::bodies;
    const bool has_stream =
        has_edge(scene, EdgeKind::inflow) || has_edge(scene, EdgeKind::far_field);
    return has_stream ? SceneGroup::stream : SceneGroup::ink;
}

} // namespace whorl::ui
