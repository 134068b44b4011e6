#include "ui/state/scene_groups.h"

#include "scene/carried_scalars.h"
#include "scene/dimensions.h"
#include "scene/edges.h"
#include "scene/methods.h"

namespace whorl::ui {

SceneGroup group_of(const Scene& scene) {
    if (is_3d(scene)) return SceneGroup::volume;
    if (scene.liquid.enabled) return SceneGroup::water;
    const auto gives_fuel = [](const Formula& formula) { return formula.key.ends_with("fuel"); };
    if (fuel_scalar.is_used_by(scene) || std::ranges::any_of(scene.formulas, gives_fuel))
        return SceneGroup::fire;
    if (has_free_bodies(scene)) return SceneGroup::bodies;
    const bool has_stream =
        has_edge(scene, EdgeKind::inflow) || has_edge(scene, EdgeKind::far_field);
    return has_stream ? SceneGroup::stream : SceneGroup::ink;
}

} // namespace whorl::ui
