// Puts the corrected values into one channel. Each then moves a share of the way to a bound, which
// takes back what clamping has added.
#include "correction.glsl"
uniform float return_share, return_bound;

vec4 cell(ivec2 c) {
    float value = corrected_at(c);
    value = value < bounds.x ? bounds.x : value > bounds.y ? bounds.y : value;
    value -= return_share * (value - return_bound);
    vec3 near = wall_at(c);
    if (mass_at(c) == 0.0) value = near.x == 0.0 ? near.z : old_at(c);
#if INK
    return vec4(mix(entry(field, c).rgb, vec3(value), equal(ivec3(0, 1, 2), ivec3(channel))), 0.0);
#else
    return stored(value);
#endif
}
