// The sum of a scalar with one channel that enters through the open sides.
#include "open_sides.glsl"
uniform float dt_over_h;

vec4 cell(ivec2 c) {
    return vec4(dot(swept_fractions(c, dt_over_h), incoming));
}
