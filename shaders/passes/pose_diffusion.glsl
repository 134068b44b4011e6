// The right-hand side of the equation for the correction.
#include "deviation.glsl"

vec4 cell(ivec2 c) {
    return stored(blend.x * pull_at(c) + blend.y * mass_at(c) * deviation_at(c));
}
