// One channel of a field, for the renderer. Values in solids are meaningless and would bleed out
// through filtering and bloom, so they are replaced by the mean of the adjacent fluid, or by zero.
#include "apertures.glsl"
uniform sampler2D field;
uniform vec4 channel;
uniform int fills_solids;
uniform float origin; // The field stores its difference from this value.

vec4 cell(ivec2 c) {
#if SOLIDS
    ivec2 parent = parent_of(c);
    if (fills_solids == 1 && is_solid(parent)) {
        vec2 sum = vec2(0.0, 1e-9);
        for (int k = 0; k < 9; ++k) {
            ivec2 direction = ivec2(k % 3 - 1, k / 3 - 1);
            ivec2 next = wrap_or_clamp(parent + direction, cells_of(faces));
            ivec2 nearest = clamp(c - (parent + direction) * refinement, 0, refinement - 1);
            if (!is_solid(next)) sum += vec2(dot(texel_at(field, next * refinement + nearest), channel), 1.0);
        }
        return vec4(origin + sum.x / sum.y);
    }
#endif
    return vec4(origin + dot(texel_at(field, c), channel));
}
