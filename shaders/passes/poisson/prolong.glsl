// Multigrid prolongation: interpolates the coarse correction bilinearly. Beside solids, a coarse
// neighbour is weighted by the open fraction of the face toward it.
uniform sampler2D fine, coarse, weights;
// How far each fine centre lies toward the next coarse centre. Row 0 is for x, and row 1 for y.
uniform sampler2D fractions;
uniform int adds, beside_solids;

float open_fraction(ivec2 axis, ivec2 face) {
    return beside_solids == 1 ? min(4.0 * dot(texel_at(weights, face).xy, vec2(axis)), 1.0) : 1.0;
}

float in_column(ivec2 parent, int high, float fraction) {
    float own = at(coarse, parent);
    return lerp(own, at(coarse, parent + (2 * high - 1) * north),
                fraction * open_fraction(north, parent + high * north));
}

vec4 cell(ivec2 c) {
    ivec2 parent = c >> 1;
    ivec2 high = c & 1;
    vec2 fraction = vec2(texelFetch(fractions, ivec2(c.x, 0), 0).r, texelFetch(fractions, ivec2(c.y, 1), 0).r);
    float own = in_column(parent, high.y, fraction.y);
    float value = lerp(own, in_column(parent + (2 * high.x - 1) * east, high.y, fraction.y),
                       fraction.x * open_fraction(east, parent + high.x * east));
    return to_texel(adds == 1 ? at(fine, c) + value : value);
}
