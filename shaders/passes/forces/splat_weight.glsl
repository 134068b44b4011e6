// The weight of a Gaussian splat in a cell, by the formulas of `Splat::Kind`. Distances are in
// units of radius / sqrt(2).
const int add_spot = 0, add_segment = 1, relax_spot = 2, pull_segment = 3, relax_segment = 4;
uniform int kind;
uniform ivec2 start_cell;
uniform vec2 start_fraction;
uniform vec2 direction; // Along the segment, in those units per cell.
uniform float path_length, strength;

float decay(float x) { return exp(-min(x, 80.0)); }

// 1 - exp(-x) and -log(1 - x), with series that keep their precision near zero.
float one_minus_exp(float x) {
    float series = x * (1.0 - x / 2.0 * (1.0 - x / 3.0 * (1.0 - x / 4.0 * (1.0 - x / 5.0))));
    return x < 0.1 ? series : 1.0 - decay(x);
}

float minus_log1m(float x) {
    float series = x * (1.0 + x * (1.0 / 2.0 + x * (1.0 / 3.0 + x * (1.0 / 4.0 + x / 5.0))));
    return x < 0.05 ? series : -log(1.0 - x);
}

// Abramowitz and Stegun, formula 7.1.26: within 1.5e-7.
float error_function(float x) {
    float t = 1.0 / (1.0 + 0.3275911 * abs(x));
    float series =
        t * (0.254829592 + t * (-0.284496736 + t * (1.421413741 + t * (-1.453152027 + t * 1.061405429))));
    return sign(x) * (1.0 - series * decay(x * x));
}

float splat_weight(ivec2 c) {
    vec2 delta = vec2(c - start_cell) - start_fraction;
    float along = dot(delta, direction);
    float across = delta.y * direction.x - delta.x * direction.y;
    if (kind == add_spot || kind == relax_spot) {
        float w = decay(along * along + across * across);
        return kind == add_spot ? w : one_minus_exp(strength * w);
    }
    float g = decay(across * across);
    float coverage = max(0.5 * (error_function(along) - error_function(along - path_length)), 0.0);
    if (kind == add_segment) return g * coverage;
    return one_minus_exp(coverage * (kind == relax_segment ? strength * g : minus_log1m(strength * g)));
}
