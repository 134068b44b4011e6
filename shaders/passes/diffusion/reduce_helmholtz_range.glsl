// The sum of the deviations from equilibrium, and their maxima below and above zero.
#include "helmholtz_terms.glsl"

vec4 cell(ivec2 c) {
    return deviation_at(c) * vec4(1.0, -1.0, 1.0, 0.0);
}
