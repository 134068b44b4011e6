// The ink that a backtrace is about to lose through the open sides.
#include "open_sides.glsl"
uniform sampler2D field;
uniform float cells_per_speed;

vec4 cell(ivec2 c) {
    return vec4(dot(swept(c, -cells_per_speed), vec4(1.0)) * total(value_at(field, c)));
}
