// The sum of a scalar that a backtrace scheme is about to lose through the open sides.
#include "open_sides.glsl"
uniform sampler2D field;
uniform float dt_over_h;

vec4 cell(ivec2 c) {
    return vec4(dot(swept_fractions(c, -dt_over_h), vec4(1.0)) * channel_sum(value_at(field, c)));
}
