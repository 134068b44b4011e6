// What passes the open sides, for the schemes that trace back.
#include "flow.glsl"
uniform vec4 open_sides; // 1 for each of left, right, bottom and top that is open
uniform vec4 incoming;   // the value that comes in there

// For each side, the share of cell c that the flow through it passes over in a step: inward if
// `rate` is dt over the cell's side, and outward if it is minus that.
vec4 swept(ivec2 c, float rate) {
    ivec2 home = divided(c, ivec2(scale));
    ivec2 end = cells_of(u);
    vec4 inward = vec4(passage(u, east, ivec2(0, home.y)), -passage(u, east, ivec2(end.x, home.y)),
                       passage(v, north, ivec2(home.x, 0)), -passage(v, north, ivec2(home.x, end.y)));
    vec4 depth = vec4(c.x, cells.x - 1 - c.x, c.y, cells.y - 1 - c.y);
    return open_sides * clamp(rate * inward - depth, 0.0, 1.0);
}

vec4 let_in(vec4 value, ivec2 c, float rate) {
#if OPEN
    vec4 share = swept(c, rate);
    for (int side = 0; side < 4; ++side) value.rgb = lerp(value.rgb, vec3(incoming[side]), share[side]);
#endif
    return value;
}
