// The sums after an iteration by which `DiffusionConvergence` decides whether to stop.
#include "helmholtz_terms.glsl"
uniform sampler2D correction, direction;
uniform float step_length;

vec4 cell(ivec2 c) {
    if (mass_at(c) == 0.0) return vec4(0.0);
    float change = step_length * at(direction, c);
    float value = at(correction, c);
    float weight = rhs_weights.x * laplacian_at(c) + rhs_weights.y * deviation_at(c);
    return vec4(change * change, value * value, value * weight, value);
}
