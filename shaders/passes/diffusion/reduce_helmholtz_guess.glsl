// The dot products of the deviation and the Laplacian, from which the first guess is chosen.
#include "helmholtz_terms.glsl"

vec4 cell(ivec2 c) {
    float deviation = deviation_at(c);
    float laplacian = laplacian_at(c);
    return vec4(deviation * deviation, deviation * laplacian, laplacian * laplacian, 0.0);
}
