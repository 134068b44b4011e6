// How much the solution would add to the field's sum, and the total headroom to remove that from.
#include "helmholtz_solution.glsl"

vec4 cell(ivec2 c) {
    if (mass_at(c) == 0.0) return vec4(0.0);
    float value = corrected_at(c);
    return vec4(change_at(c) + (clamped(value) - value), headroom_of(clamped(value)), 0.0, 0.0);
}
