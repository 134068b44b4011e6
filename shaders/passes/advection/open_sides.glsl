// Inflow and outflow through the open sides of the box, for the schemes that use a backtrace.
#include "velocity_operators.glsl"
uniform vec4 open_sides; // 1 for each open side: left, right, bottom and top.
uniform vec4 incoming;   // The value that enters through each side.

// For each side, the fraction of cell c that the flow through that side sweeps in one step. `rate`
// is dt / h for the inflow, and -dt / h for the outflow.
vec4 swept_fractions(ivec2 c, float rate) {
    ivec2 parent = parent_of(c);
    ivec2 end = cells_of(u);
    vec4 inward = vec4(face_flux(u, east, ivec2(0, parent.y)), -face_flux(u, east, ivec2(end.x, parent.y)),
                       face_flux(v, north, ivec2(parent.x, 0)), -face_flux(v, north, ivec2(parent.x, end.y)));
    vec4 depth = vec4(c.x, cells.x - 1 - c.x, c.y, cells.y - 1 - c.y);
    return open_sides * clamp(rate * inward - depth, 0.0, 1.0);
}

vec4 with_inflow(vec4 value, ivec2 c, float rate) {
#if OPEN
    vec4 fractions = swept_fractions(c, rate);
    for (int side = 0; side < 4; ++side) value.rgb = lerp(value.rgb, vec3(incoming[side]), fractions[side]);
#endif
    return value;
}
