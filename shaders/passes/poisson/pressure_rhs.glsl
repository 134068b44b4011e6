// The right-hand side of the pressure's Poisson equation: b = -h div u / 4, plus any source.
#include "velocity_operators.glsl"
uniform sampler2D divergence_source;
uniform float rhs_per_source;

vec4 cell(ivec2 c) {
    float b = -0.25 * net_outflow(c);
    if (rhs_per_source != 0.0) b += rhs_per_source * at(divergence_source, c);
    return to_texel(is_solid(c) ? 0.0 : b);
}
