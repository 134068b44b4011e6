// The range of a field. Maxima start at zero, so they are taken relative to the first sample: they
// are how far the field goes above and below it, and its positive and negative parts.
uniform sampler2D field;

vec4 cell(ivec2 c) {
    float first = at(field, ivec2(0));
    return vec4(at(field, c) - first, first - at(field, c), first, -first);
}
