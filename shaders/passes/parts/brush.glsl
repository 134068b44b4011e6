// How much of a Gaussian splat a cell gets. Distances are in units of radius / sqrt(2).
const int pour = 0, lay = 1, drive = 2, drag = 3, wipe = 4;
uniform int kind;
uniform ivec2 start_cell;
uniform vec2 start_part;
uniform vec2 heading; // per cell
uniform float path_length, grip;

float decay(float x) { return exp(-min(x, 80.0)); }

// 1 - exp(-x) and -log(1 - x), with their digits kept near zero.
float approach(float x) {
    float series = x * (1.0 - x / 2.0 * (1.0 - x / 3.0 * (1.0 - x / 4.0 * (1.0 - x / 5.0))));
    return x < 0.1 ? series : 1.0 - decay(x);
}

float unapproach(float x) {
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

float weight(ivec2 c) {
    vec2 apart = vec2(c - start_cell) - start_part;
    float along = dot(apart, heading);
    float aside = apart.y * heading.x - apart.x * heading.y;
    if (kind == pour || kind == drive) {
        float w = decay(along * along + aside * aside);
        return kind == pour ? w : approach(grip * w);
    }
    float g = decay(aside * aside);
    float share = max(0.5 * (error_function(along) - error_function(along - path_length)), 0.0);
    if (kind == lay) return g * share;
    return approach(share * (kind == wipe ? grip * g : unapproach(grip * g)));
}
