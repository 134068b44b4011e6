// The sum of the deviations, and how far they reach below and above zero.
#include "deviation.glsl"

vec4 cell(ivec2 c) {
    return deviation_at(c) * vec4(1.0, -1.0, 1.0, 0.0);
}
