#include "poisson.glsl"

vec4 cell(ivec2 c) {
    float residual = residual_at(c);
    float own = at(x, c);
    return vec4(residual * residual, own, own * own, at(b, c) * at(b, c));
}
