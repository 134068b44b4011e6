#include "ui/panels/sections.h"
#include "ui/state/liquid_edits.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/scene_control.h"

#include <glm/geometric.hpp>

#include <array>
#include <cmath>

namespace whorl::ui {
namespace {

struct Thickness {
    ControlText text;
    double reynolds; ///< Of a fall through the box's height. At zero there is no viscosity.
};

void thickness_buttons(live::LiveSession& live) {
    static constexpr auto liquids = std::to_array<Thickness>(
        {{{"Water##thickness",
           "No viscosity. That of real water is too small for the grid to show."},
          0},
         {{"Oil", "Enough viscosity to calm the splashes."}, 1500},
         {{"Syrup", "So much viscosity that waves die at once."}, 150},
         {{"Honey", "So much viscosity that a stream folds as it lands."}, 20}});
    const double height = live.scene().domain.size.y;
    const double gravity = glm::length(live.scene().forces.gravity);
    const double scale = height * std::sqrt((gravity > 0 ? gravity : height) * height);
    RowLayout row(static_cast<int>(liquids.size()));
    for (const auto& [text, reynolds] : liquids) {
        const double viscosity = reynolds > 0 ? scale / reynolds : 0;
        const bool chosen = std::abs(live.scene().fluid.viscosity - viscosity) <= 1e-3 * viscosity;
        if (button(text.label, row.next(), chosen)) live.submit(Set{"fluid.viscosity", viscosity});
        tooltip(text.help);
    }
}

} // namespace

void liquid_section(live::LiveSession& live) {
    thickness_buttons(live);
    control_with_warnings("fluid.viscosity", live);
    scene_control("liquid.surface_tension", live);
    double tilt = 0 - tilt_of(live.scene());
    if (slider({"Tilt", "Tilts the box to the right. The picture stays upright, so gravity turns "
                        "the other way. Ctrl+Left and Ctrl+Right do this too."},
               tilt, {"°", {-180, 180}}, {-180, 180}))
        tilt_box(live, -tilt);
}

} // namespace whorl::ui
