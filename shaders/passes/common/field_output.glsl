// Output to a field, with its ghost cells. A ghost evaluates the cell that it derives from and
// applies the boundary condition, so no pass has special cases at the edges.
#include "ghost_cells.glsl"
#include "stochastic_rounding.glsl"

vec4 texel(ivec2 position) {
    ivec2 c = max(position - 1, first_sample);
    vec4 x = ghost_rule(c.x, 0);
    vec4 y = ghost_rule(c.y, 1);
    ivec2 source = ivec2(x.y, y.y);
    vec4 value = round_to_storage(cell(source), source);
    return y.z * (x.z * value + ghost_constant(x, 0, source.y)) + ghost_constant(y, 1, c.x);
}
