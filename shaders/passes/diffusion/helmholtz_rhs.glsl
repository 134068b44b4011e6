// The right-hand side of the Helmholtz equation for the correction to the first guess.
#include "helmholtz_terms.glsl"

vec4 cell(ivec2 c) {
    return to_texel(rhs_weights.x * laplacian_at(c) + rhs_weights.y * mass_at(c) * deviation_at(c));
}
