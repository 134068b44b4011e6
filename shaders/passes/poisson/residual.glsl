// The residual times a factor: factor * (b - A x).
#include "five_point_operator.glsl"
uniform float factor;

vec4 cell(ivec2 c) {
    return to_texel(factor * residual_at(c));
}
