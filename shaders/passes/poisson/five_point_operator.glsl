// The five-point Laplacian of the Poisson and Helmholtz equations. The pressure's has no shift:
//     sum of face weight * (x - neighbour) + (diagonal_shift * mass + dirichlet) * x = rhs_scale * b
uniform sampler2D x, b;
uniform sampler2D weights; // For each cell: its low faces' weights, its Dirichlet weight and its mass.
uniform float face_weight; // The weight of every face if there is no such table.
uniform float diagonal_shift, rhs_scale;

// The weights of the left, right, bottom and top faces.
vec4 weights_of(ivec2 c) {
#if WEIGHTED
    vec2 low = texel_at(weights, c).xy;
    return vec4(low.x, texel_at(weights, c + east).x, low.y, texel_at(weights, c + north).y);
#else
    return vec4(face_weight);
#endif
}

// diagonal_shift * mass + dirichlet. A table of two channels reads as mass = 1 and dirichlet = 0.
float extra_diagonal(ivec2 c) {
#if WEIGHTED
    vec4 table = texel_at(weights, c);
    return diagonal_shift * table.w + table.z;
#else
    return diagonal_shift;
#endif
}

// b - A x. The differences come first, because they are exact between neighbours in a smooth field,
// however large its values are.
Value residual_of(Value rhs, vec4 w, float extra, Value own,
                  Value left, Value right, Value below, Value above) {
    return (rhs_scale * rhs - extra * own) +
           ((w.x * (left - own) + w.y * (right - own)) + (w.z * (below - own) + w.w * (above - own)));
}

Value residual_at(ivec2 c) {
    return residual_of(value_at(b, c), weights_of(c), extra_diagonal(c), value_at(x, c), value_at(x, c - east),
                       value_at(x, c + east), value_at(x, c - north), value_at(x, c + north));
}
