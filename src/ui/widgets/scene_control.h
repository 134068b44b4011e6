#pragma once

#include "base/function_ref.h"
#include "live/live_session.h"
#include "scene/formulas/formulas.h"
#include "scene/keys/parameter.h"

#include <string>
#include <string_view>

namespace whorl::ui {

/// Reads and sets the formula of each component of a key, as `formula_text` and `set_formula` do.
struct KeyFormulas {
    FunctionRef<std::string(int)> text;
    FunctionRef<void(int, const std::string&)> set;
};

/// Draws the control that suits a key's type, and returns true when it has changed the slot. A
/// width of 0 fills the line. A position's sliders span `box`, whose depth is zero in 2D.
bool slot_control(const ParameterInfo& info, Slot slot, float width = 0, Vec3 box = {1, 1, 0},
                  const KeyFormulas* formulas = nullptr);

/// Draws `slot_control` for a key of `owner`. If the key takes formulas, they can be typed.
template <class Owner>
bool key_control(const Parameter<Owner>& parameter, Owner& owner, float width, Vec3 box) {
    if constexpr (requires { owner.formulas; }) {
        const auto text = [&](int component) {
            return formula_text(owner, parameter.key, component);
        };
        const auto set = [&](int component, const std::string& typed) {
            set_formula(owner, parameter.key, component, typed);
        };
        const KeyFormulas formulas{text, set};
        if (!parameter.variables.empty())
            return slot_control(parameter, parameter.slot(owner), width, box, &formulas);
    }
    return slot_control(parameter, parameter.slot(owner), width, box);
}

/// Returns the size of the scene's box, snapped to its grid.
[[nodiscard]] Vec3 box_of(const Scene& scene);

/// Draws the control for a scene key, with a dot if the sides of a comparison differ in it.
void scene_control(std::string_view key, live::LiveSession& live, float width = 0);

/// Draws the control for a scene key, followed by any warnings about its value.
void control_with_warnings(std::string_view key, live::LiveSession& live);

/// Draws the control for "pressure.tolerance", which is disabled where it has no effect.
void tolerance_control(live::LiveSession& live);

} // namespace whorl::ui
