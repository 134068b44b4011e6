// How much the correction adds to the sum of the field, and the slack that it is taken back by.
#include "correction.glsl"

vec4 cell(ivec2 c) {
    if (mass_at(c) == 0.0) return vec4(0.0);
    float value = corrected_at(c);
    return vec4(change_at(c) + (bounded(value) - value), slack_of(bounded(value)), 0.0, 0.0);
}
