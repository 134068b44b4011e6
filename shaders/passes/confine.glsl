// Vorticity confinement on one component. A face gets half of the force on each of its two cells.
#include "surface.glsl"
uniform sampler2D field;
uniform sampler2D spin; // 2h times the curl
uniform ivec2 axis;
uniform float amount; // confinement times dt

float force(ivec2 c) {
    float own = at(spin, c);
    vec2 rise = vec2(abs(at(spin, c + east)) - abs(at(spin, c - east)),
                     abs(at(spin, c + north)) - abs(at(spin, c - north)));
    // Where the curl's size is level to rounding, the force has no direction and fades out.
    float level = 1e-5 * abs(own) + 1e-18;
    float push = 0.5 * amount * own / sqrt(dot(rise, rise) + level * level);
    return push * dot(vec2(rise.y, -rise.x), vec2(axis));
}

vec4 cell(ivec2 c) {
#if STAGGERED
    return pinned(at(field, c) + 0.5 * (force(inside(c - axis, cells)) + force(c)), c);
#else
    return pinned(at(field, c) + force(c), c);
#endif
}
