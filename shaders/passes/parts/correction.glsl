// The new value of a diffused sample: the first guess plus the correction, less its mean.
#include "deviation.glsl"
uniform sampler2D correction;
uniform float kept_share, correction_mean, correction_weight;
uniform vec2 bounds;

float corrected_at(ivec2 c) {
    float guess = kept_share == 1.0 ? old_at(c) : equilibrium + kept_share * deviation_at(c);
    return guess + correction_weight * (at(correction, c) - correction_mean);
}
