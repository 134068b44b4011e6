// Backtraces, and sampling at their ends. A texture unit's weights have only about 8 bits, so the
// interpolation is done here.
#include "flow.glsl"
#if SOLIDS
#include "barriers.glsl"
#endif
uniform float cells_per_speed; // dt over the side of the result's cells

struct Spot {
    ivec2 corner; // the lower left of the four samples around it
    vec2 part;
};

// Moves by `shift` from the sample c, up to a wall or around the seam. The whole and the fractional
// part are split before c is added, so slow flow keeps its precision on a large grid.
Spot place(ivec2 c, vec2 shift, ivec2 count, vec2 sample_offset) {
    vec2 from = vec2(c);
    vec2 end = vec2(count) - from;
    vec2 moved = mix(clamp(shift, -sample_offset - from, end - sample_offset),
                     clamp(shift, -4194304.0, 4194304.0), bvec2(wraps));
    vec2 whole = mix(min(floor(moved), end - 1.0), floor(moved), bvec2(wraps));
    ivec2 corner = c + ivec2(whole);
    return Spot(clamp(corner - wraps * divided(corner, count) * count, wraps - 1, count - 1),
                moved - whole);
}

vec4 interpolated(sampler2D field, Spot spot) {
    vec4 a = entry(field, spot.corner);
    vec4 b = entry(field, spot.corner + east);
    vec4 left = lerp(a, entry(field, spot.corner + north), spot.part.y);
    return lerp(left, lerp(b, entry(field, spot.corner + 1), spot.part.y), spot.part.x);
}

// The velocity that is `shift` samples away from the result's sample c.
vec2 velocity_near(ivec2 c, vec2 shift) {
    ivec2 home = divided(c, ivec2(scale));
    vec2 rest = (vec2(c - home * scale) + offset) / float(scale);
    shift /= float(scale);
    const vec2 u_offset = vec2(0.5 - 0.5 * float(STAGGERED), 0.5);
    Spot of_u = place(home, (rest - u_offset) + shift, cells_of(u), u_offset);
#if STAGGERED
    Spot of_v = place(home, (rest - u_offset.yx) + shift, cells_of(u), u_offset.yx);
#else
    Spot of_v = of_u;
#endif
    return vec2(interpolated(u, of_u).r, interpolated(v, of_v).r);
}

vec2 velocity_at(ivec2 c) {
#if STAGGERED || FINE
    return velocity_near(c, vec2(0.0));
#else
    return vec2(at(u, c), at(v, c));
#endif
}

Spot reached(ivec2 c, vec2 shift) {
#if SOLIDS
    shift = slid(c, shift);
#endif
    return place(c, shift, cells, offset);
}

// The midpoint rule: c goes for a step, ahead (1) or back (-1), with the velocity that it meets half
// way.
Spot reached_by_midpoint(ivec2 c, vec2 own_velocity, float sense) {
    float rate = sense * cells_per_speed;
    return reached(c, rate * velocity_near(c, 0.5 * rate * own_velocity));
}
