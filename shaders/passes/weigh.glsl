// What gravity pulls on, in each cell of the flow: the ink's weight less the heat's lift.
uniform sampler2D ink, temperature;
uniform int ink_scale;
uniform float ink_weight, expansion;
uniform float reference; // the stored temperature that has no lift

vec4 cell(ivec2 c) {
    float sum = 0.0;
    for (int j = 0; j < ink_scale && ink_weight != 0.0; ++j)
        for (int i = 0; i < ink_scale; ++i) sum += total(entry(ink, c * ink_scale + ivec2(i, j)).rgb);
    float lift = expansion != 0.0 ? expansion * (at(temperature, c) - reference) : 0.0;
    return stored(sum * ink_weight / float(3 * ink_scale * ink_scale) - lift);
}
