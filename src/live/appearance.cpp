#include "live/appearance.h"

#include "base/color.h"
#include "scene/carried_scalars.h"
#include "scene/formulas/peaks.h"

#include <algorithm>
#include <glm/geometric.hpp>

namespace whorl::live {

// Fuel that gives little heat still glows while something else keeps it burning, because the
// ignition temperature is at most halfway to a full flame.
FlameScale FlameScale::of(const Scene& scene) {
    const Scene::Fire fire = (*WithPeaks(scene)).fire;
    const double ambient = temperature_scalar.background(scene);
    if (ambient > fire.ignition) // All of the fluid is alight, so its own warmth counts.
        return {0, fire.ignition, std::max(std::abs(ambient) + fire.heat, 1e-6)};
    return {ambient, fire.ignition, std::max({fire.heat, 2 * (fire.ignition - ambient), 1e-6})};
}

std::optional<Color> paper_of(const Scene& scene) {
    const Artwork& background = scene.show.background;
    if (!background.name.empty()) return color_named(background.name);
    return scene.show.style == Style::dye ? std::optional(Color{1, 1, 1}) : std::nullopt;
}

Appearance Appearance::of(const Session& session) {
    const Scene& scene = session.scene();
    std::optional<LiquidLook> liquid;
    if (scene.liquid.enabled) {
        const Vec2 gravity = scene.forces.gravity;
        liquid = {gravity == Vec2(0) ? Vec2(0, 1) : -glm::normalize(gravity),
                  scene.grid.resolution};
    }
    return {scene.show.style,
            session.has(Quantity::dark_ink),
            session.has(Quantity::fuel) ? std::optional(FlameScale::of(scene)) : std::nullopt,
            scene.show.background.image,
            paper_of(scene),
            liquid};
}

std::vector<Quantity> Appearance::extra_fields() const {
    std::vector<Quantity> fields;
    if (has_dark_ink) fields.push_back(Quantity::dark_ink);
    if (style == Style::dye)
        fields.insert(fields.end(), {Quantity::absorbance_red, Quantity::absorbance_green,
                                     Quantity::absorbance_blue});
    if (liquid) fields.insert(fields.end(), {Quantity::liquid, Quantity::foam});
    if (fire) fields.insert(fields.end(), {Quantity::fuel, Quantity::temperature});
    return fields;
}

} // namespace whorl::live
