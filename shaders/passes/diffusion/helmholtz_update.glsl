// Writes the solution into one channel. To conserve the sum, each sample gives up a part of the
// excess in proportion to its headroom.
#include "helmholtz_solution.glsl"
uniform float redistribution_factor;

vec4 cell(ivec2 c) {
    float value = clamped(corrected_at(c));
    value -= redistribution_factor * headroom_of(value);
    vec3 wall = diffusion_wall_at(c);
    if (mass_at(c) == 0.0) value = wall.x == 0.0 ? wall.z : old_at(c);
#if RGB
    return vec4(mix(texel_at(field, c).rgb, vec3(value), equal(ivec3(0, 1, 2), ivec3(channel))), 0.0);
#else
    return to_texel(value);
#endif
}
