// The sum of a splat's weights, from which the ledger learns how much was added.
#include "splat_weight.glsl"

vec4 cell(ivec2 c) {
    return vec4(splat_weight(c));
}
