// The boundary conditions of the result, as a rule for the left, right, bottom and top edges:
//     sample[rule.x] = rule.z * sample[rule.y] + rule.w
// The factor is 1 for a periodic or Neumann edge, and -1 or 0 for a Dirichlet edge.
uniform vec4 ghosts[4];
uniform vec4 parabolic;     // 1 where w is the peak of a parabolic profile along the edge.
uniform ivec2 first_sample; // -1, or 0 if the first sample lies on the edge.

// The rule for an index along `axis`. It is the identity for a sample that is not a ghost.
vec4 ghost_rule(int index, int axis) {
    float i = float(index);
    vec4 low = ghosts[2 * axis];
    vec4 high = ghosts[2 * axis + 1];
    return i == low.x ? low : i == high.x ? high : vec4(i, i, 1.0, 0.0);
}

// The constant that a rule along `axis` adds beside cell i: the profile's mean over that face.
float ghost_constant(vec4 rule, int axis, int i) {
    float side = 1.0 / float(cells[1 - axis]);
    float centre = (float(i) + 0.5) * side;
    float is_parabolic = rule.x > 0.0 ? parabolic[2 * axis + 1] : parabolic[2 * axis];
    return rule.w * (is_parabolic > 0.0 ? 4.0 * centre * (1.0 - centre) - side * side / 3.0 : 1.0);
}
