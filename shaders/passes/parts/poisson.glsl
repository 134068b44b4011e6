// The five-point system: the sum over a cell's faces of weight (x - its neighbour), plus leak x, is
// source b. The pressure has no leak; implicit diffusion has.
uniform sampler2D x, b;
uniform sampler2D weights; // of the low faces of each cell; then its wall, and its mass
uniform float near;        // the weight of all faces, if there is no such table
uniform float leak, source;

// Left, right, below and above.
vec4 weights_of(ivec2 c) {
#if WEIGHTED
    vec2 low = entry(weights, c).xy;
    return vec4(low.x, entry(weights, c + east).x, low.y, entry(weights, c + north).y);
#else
    return vec4(near);
#endif
}

// What multiplies x besides the faces. A table of two channels reads as a mass of 1 and no wall.
float sink_of(ivec2 c) {
#if WEIGHTED
    vec4 table = entry(weights, c);
    return leak * table.w + table.z;
#else
    return leak;
#endif
}

// Differences come first: they are exact between neighbours of a smooth field, however large it is.
Value residual_of(Value right_side, vec4 w, float sink, Value own, Value left, Value right, Value below, Value above) {
    return (source * right_side - sink * own) +
           ((w.x * (left - own) + w.y * (right - own)) + (w.z * (below - own) + w.w * (above - own)));
}

Value residual_at(ivec2 c) {
    return residual_of(value_at(b, c), weights_of(c), sink_of(c), value_at(x, c), value_at(x, c - east),
                       value_at(x, c + east), value_at(x, c - north), value_at(x, c + north));
}
