#include "relaxation.glsl"
uniform int color;
uniform float share;

vec4 cell(ivec2 c) {
    Value own = value_at(x, c);
    if (has_color(c, color)) own += share * step_size(c, weights_of(c)) * residual_at(c);
    return stored(own);
}
