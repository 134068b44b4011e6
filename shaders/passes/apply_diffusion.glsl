// Puts the corrected values into one channel, less what they have added to its sum.
#include "correction.glsl"
uniform float return_share;

vec4 cell(ivec2 c) {
    float value = bounded(corrected_at(c));
    value -= return_share * slack_of(value);
    vec3 near = wall_at(c);
    if (mass_at(c) == 0.0) value = near.x == 0.0 ? near.z : old_at(c);
#if INK
    return vec4(mix(entry(field, c).rgb, vec3(value), equal(ivec3(0, 1, 2), ivec3(channel))), 0.0);
#else
    return stored(value);
#endif
}
