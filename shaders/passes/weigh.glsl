// Adds one scalar's term to the density anomaly of the Boussinesq approximation, in each cell of the
// pressure's grid: coefficient × (the mean of the channels − reference).
uniform sampler2D earlier, scalar;
uniform bool adds;                // There are earlier terms.
uniform int channels, refinement; // The scalar's grid is `refinement` times finer.
uniform float coefficient, reference;

vec4 cell(ivec2 c) {
    float sum = 0.0;
    for (int j = 0; j < refinement; ++j) {
        for (int i = 0; i < refinement; ++i) {
            vec4 values = entry(scalar, c * refinement + ivec2(i, j));
            sum += channels == 1 ? values.r - reference : total(values.rgb);
        }
    }
    float term = sum * coefficient / float(channels * refinement * refinement);
    return stored((adds ? at(earlier, c) : 0.0) + term);
}
