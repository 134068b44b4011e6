// Backtraces and bilinear interpolation. A texture unit's weights have only about 8 bits, so the
// shader interpolates by itself.
#include "velocity_operators.glsl"
#if SOLIDS
#include "barriers.glsl"
#endif
uniform float dt_over_h; // h is the cell size of the result's grid.

struct Stencil {
    ivec2 corner; // The lower left of the four samples around a point.
    vec2 fraction;
};

// The stencil at `shift` from the sample c, clamped to the box or wrapped around a periodic
// boundary. The shift is split into its integer and fraction before c is added, so that slow flow
// keeps its precision on a large grid.
Stencil stencil_at(ivec2 c, vec2 shift, ivec2 count, vec2 grid_offset) {
    vec2 from = vec2(c);
    vec2 end = vec2(count) - from;
    vec2 moved = mix(clamp(shift, -grid_offset - from, end - grid_offset),
                     clamp(shift, -4194304.0, 4194304.0), bvec2(periodic));
    vec2 whole = mix(min(floor(moved), end - 1.0), floor(moved), bvec2(periodic));
    ivec2 corner = c + ivec2(whole);
    return Stencil(clamp(wrap(corner, count), periodic - 1, count - 1), moved - whole);
}

vec4 bilinear(sampler2D field, Stencil stencil) {
    vec4 a = texel_at(field, stencil.corner);
    vec4 b = texel_at(field, stencil.corner + east);
    vec4 left = lerp(a, texel_at(field, stencil.corner + north), stencil.fraction.y);
    return lerp(left, lerp(b, texel_at(field, stencil.corner + 1), stencil.fraction.y), stencil.fraction.x);
}

// The velocity at `shift` samples from the result's sample c.
vec2 velocity_near(ivec2 c, vec2 shift) {
    ivec2 parent = parent_of(c);
    vec2 within = (vec2(c - parent * refinement) + sample_offset) / float(refinement);
    shift /= float(refinement);
    const vec2 u_offset = vec2(0.5 - 0.5 * float(STAGGERED), 0.5);
    Stencil of_u = stencil_at(parent, (within - u_offset) + shift, cells_of(u), u_offset);
#if STAGGERED
    Stencil of_v = stencil_at(parent, (within - u_offset.yx) + shift, cells_of(u), u_offset.yx);
#else
    Stencil of_v = of_u;
#endif
    return vec2(bilinear(u, of_u).r, bilinear(v, of_v).r);
}

vec2 velocity_at(ivec2 c) {
#if STAGGERED || FINE
    return velocity_near(c, vec2(0.0));
#else
    return vec2(at(u, c), at(v, c));
#endif
}

Stencil trace(ivec2 c, vec2 shift) {
#if SOLIDS
    shift = slide(c, shift);
#endif
    return stencil_at(c, shift, cells, sample_offset);
}

// The midpoint rule (RK2): traces from c for one step, forward (1) or backward (-1) in time.
Stencil trace_midpoint(ivec2 c, vec2 own_velocity, float direction) {
    float rate = direction * dt_over_h;
    return trace(c, rate * velocity_near(c, 0.5 * rate * own_velocity));
}
