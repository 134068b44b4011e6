// The parts of a Jacobi or red-black Gauss-Seidel update, x += omega * residual / diagonal.
#include "five_point_operator.glsl"
uniform int uses_diagonal; // If it is 0, the diagonal is taken to be 1.
uniform vec4 edge_counts;  // How many times a face on each edge counts in the diagonal.

float inverse_diagonal(ivec2 c, vec4 w) {
    bvec4 on_edge = equal(c.xxyy, ivec4(0, cells.x - 1, 0, cells.y - 1));
    float diagonal = dot(w, mix(vec4(1.0), edge_counts, on_edge)) + extra_diagonal(c);
    return uses_diagonal == 0 ? 1.0 : diagonal > 0.0 ? 1.0 / diagonal : 0.0;
}

// A negative colour selects all cells, for Jacobi.
bool has_color(ivec2 c, int color) {
    return color < 0 || ((c.x + c.y) & 1) == color;
}
