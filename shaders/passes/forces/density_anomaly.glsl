// Adds one scalar's term to the density anomaly of the Boussinesq approximation, on the pressure's
// grid: coefficient * (the mean of the channels - reference).
uniform sampler2D earlier_terms, scalar;
uniform bool adds;           // There are earlier terms.
uniform int channels, ratio; // The scalar's grid is `ratio` times finer.
uniform float coefficient, reference;

vec4 cell(ivec2 c) {
    float sum = 0.0;
    for (int j = 0; j < ratio; ++j) {
        for (int i = 0; i < ratio; ++i) {
            vec4 values = texel_at(scalar, c * ratio + ivec2(i, j));
            sum += channels == 1 ? values.r - reference : channel_sum(values.rgb);
        }
    }
    float term = sum * coefficient / float(channels * ratio * ratio);
    return to_texel((adds ? at(earlier_terms, c) : 0.0) + term);
}
