// The solution of implicit diffusion: equilibrium + theta * deviation + the correction.
#include "helmholtz_terms.glsl"
uniform sampler2D correction;
uniform float theta, correction_mean, correction_weight;
uniform vec3 range; // The old minimum and maximum, and 1 / (maximum - minimum).

float change_at(ivec2 c) { return correction_weight * (at(correction, c) - correction_mean); }

float corrected_at(ivec2 c) {
    return (theta == 1.0 ? old_at(c) : equilibrium + theta * deviation_at(c)) + change_at(c);
}

// Unlike clamp, comparisons pass a NaN on, so that a blow-up is detected.
float clamped(float value) { return value < range.x ? range.x : value > range.y ? range.y : value; }

// t (1 - t), which is zero at both ends of the range.
float headroom_of(float value) {
    float t = (value - range.x) * range.z;
    return t - t * t;
}
