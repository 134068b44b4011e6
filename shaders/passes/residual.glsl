#include "poisson.glsl"
uniform float gain;

vec4 cell(ivec2 c) {
    return stored(gain * residual_at(c));
}
