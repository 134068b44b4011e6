// For the left, right, bottom and top: the sample at the index x holds z times the one at y, plus w.
uniform vec4 ghosts[4];
uniform vec4 parabolic; // 1 where that w is the peak of a parabola along the edge
uniform ivec2 lowest;   // the first sample that there is

// The rule for an index along `axis`. A sample that is no ghost follows from itself.
vec4 ghost_rule(int index, int axis) {
    float i = float(index);
    vec4 low = ghosts[2 * axis];
    vec4 high = ghosts[2 * axis + 1];
    return i == low.x ? low : i == high.x ? high : vec4(i, i, 1.0, 0.0);
}

// What a rule along `axis` adds beside cell i: the mean over its side.
float ghost_gain(vec4 rule, int axis, int i) {
    float side = 1.0 / float(cells[1 - axis]);
    float middle = (float(i) + 0.5) * side;
    float curved = rule.x > 0.0 ? parabolic[2 * axis + 1] : parabolic[2 * axis];
    return rule.w * (curved > 0.0 ? 4.0 * middle * (1.0 - middle) - side * side / 3.0 : 1.0);
}
