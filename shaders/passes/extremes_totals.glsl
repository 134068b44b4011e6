// How far a field reaches above and below its first sample, and that sample's positive and negative
// part. The totals are maxima, which start at zero.
uniform sampler2D field;

vec4 cell(ivec2 c) {
    float first = at(field, ivec2(0));
    return vec4(at(field, c) - first, first - at(field, c), first, -first);
}
