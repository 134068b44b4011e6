// The sums of residual^2, x, x^2 and b^2, by which convergence is measured.
#include "five_point_operator.glsl"

vec4 cell(ivec2 c) {
    float residual = residual_at(c);
    float own = at(x, c);
    return vec4(residual * residual, own, own * own, at(b, c) * at(b, c));
}
