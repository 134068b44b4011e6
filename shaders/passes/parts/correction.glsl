// The new value of a diffused sample: the first guess plus the correction, within the old range.
#include "deviation.glsl"
uniform sampler2D correction;
uniform float kept_share, correction_mean, correction_weight;
uniform vec3 range; // the lowest value, the highest, and one over their difference

float change_at(ivec2 c) { return correction_weight * (at(correction, c) - correction_mean); }

float corrected_at(ivec2 c) {
    return (kept_share == 1.0 ? old_at(c) : equilibrium + kept_share * deviation_at(c)) + change_at(c);
}

// A comparison, unlike clamp, passes a NaN on for the solver's guard to find.
float bounded(float value) { return value < range.x ? range.x : value > range.y ? range.y : value; }

float slack_of(float value) {
    float place = (value - range.x) * range.z;
    return place - place * place;
}
