// Interpolates the coarse correction. Beside solids, a coarse neighbour counts only as far as the
// face to it is open.
uniform sampler2D fine, coarse, weights;
// How far a fine centre is toward the next coarse one: a row for the columns, and one for the rows.
uniform sampler2D reaches;
uniform int adds, beside_solids;

float through(ivec2 axis, ivec2 face) {
    return beside_solids == 1 ? min(4.0 * dot(entry(weights, face).xy, vec2(axis)), 1.0) : 1.0;
}

float in_column(ivec2 parent, int high, float reach) {
    float own = at(coarse, parent);
    return lerp(own, at(coarse, parent + (2 * high - 1) * north),
                reach * through(north, parent + high * north));
}

vec4 cell(ivec2 c) {
    ivec2 parent = c >> 1;
    ivec2 high = c & 1;
    vec2 reach = vec2(texelFetch(reaches, ivec2(c.x, 0), 0).r, texelFetch(reaches, ivec2(c.y, 1), 0).r);
    float own = in_column(parent, high.y, reach.y);
    float value = lerp(own, in_column(parent + (2 * high.x - 1) * east, high.y, reach.y),
                       reach.x * through(east, parent + high.x * east));
    return stored(adds == 1 ? at(fine, c) + value : value);
}
