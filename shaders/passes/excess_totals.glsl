// How much the clamping of the corrected field adds to its sum.
#include "correction.glsl"

vec4 cell(ivec2 c) {
    float value = corrected_at(c);
    return stored(mass_at(c) > 0.0 ? clamp(value, bounds.x, bounds.y) - value : 0.0);
}
