// The dot products of `first` with `second` and with `third`.
uniform sampler2D first, second, third;

vec4 cell(ivec2 c) {
    return at(first, c) * vec4(at(second, c), at(third, c), 0.0, 0.0);
}
