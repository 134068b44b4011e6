// One channel of a field. What a solid holds means nothing, and would bleed out through the filters
// and the glow, so there it is the mean of the fluid around, or zero.
#include "apertures.glsl"
uniform sampler2D field;
uniform vec4 channel;
uniform int fills;
uniform float origin; // what the field is stored from

vec4 cell(ivec2 c) {
#if SOLIDS
    ivec2 home = divided(c, ivec2(scale));
    if (fills == 1 && is_solid(home)) {
        vec2 sum = vec2(0.0, 1e-9);
        for (int k = 0; k < 9; ++k) {
            ivec2 way = ivec2(k % 3 - 1, k / 3 - 1);
            ivec2 next = inside(home + way, cells_of(faces));
            ivec2 nearest = clamp(c - (home + way) * scale, 0, scale - 1);
            if (!is_solid(next)) sum += vec2(dot(entry(field, next * scale + nearest), channel), 1.0);
        }
        return vec4(origin + sum.x / sum.y);
    }
#endif
    return vec4(origin + dot(entry(field, c), channel));
}
