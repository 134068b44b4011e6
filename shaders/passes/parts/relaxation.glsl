// A sweep adds some of the residual to x, in the cells of one colour or, for Jacobi, in all.
#include "poisson.glsl"
uniform int exact;        // 1 if the residual is divided by the diagonal, and not by 1
uniform vec4 edge_shares; // how often a face on each edge counts in the diagonal

float step_size(ivec2 c, vec4 w) {
    bvec4 on_edge = equal(c.xxyy, ivec4(0, cells.x - 1, 0, cells.y - 1));
    float diagonal = dot(w, mix(vec4(1.0), edge_shares, on_edge)) + sink_of(c);
    return exact == 0 ? 1.0 : diagonal > 0.0 ? 1.0 / diagonal : 0.0;
}

// A colour below zero stands for both.
bool has_color(ivec2 c, int color) {
    return color < 0 || ((c.x + c.y) & 1) == color;
}
