// One sweep of conservative advection: each cell takes the integral of what ends up in it.
#include "fade.glsl"
#include "remap_integral.glsl"

vec4 cell(ivec2 c) {
    return faded(integral(c, -traces_back * shift_at(c, 0), 1.0 - traces_back * shift_at(c, 1)));
}
