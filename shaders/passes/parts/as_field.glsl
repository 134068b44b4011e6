// The result is a field. A ghost works out the cell that it follows from, so no pass has edge cases.
#include "ghosts.glsl"
#include "rounding.glsl"

vec4 texel(ivec2 place) {
    ivec2 c = max(place - 1, lowest);
    vec4 x = ghost_rule(c.x, 0);
    vec4 y = ghost_rule(c.y, 1);
    ivec2 from = ivec2(x.y, y.y);
    vec4 value = rounded(cell(from), from);
    return y.z * (x.z * value + ghost_gain(x, 0, from.y)) + ghost_gain(y, 1, c.x);
}
