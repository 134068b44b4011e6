// One Jacobi sweep, or the half of a red-black Gauss-Seidel sweep that updates one colour.
#include "relaxation.glsl"
uniform int color;
uniform float omega;

vec4 cell(ivec2 c) {
    Value own = value_at(x, c);
    if (has_color(c, color)) own += omega * inverse_diagonal(c, weights_of(c)) * residual_at(c);
    return to_texel(own);
}
