// The sum of the unknowns, and how far they reach below and above zero.
#include "deviation.glsl"

vec4 cell(ivec2 c) {
    return mass_at(c) > 0.0 ? old_at(c) * vec4(1.0, -1.0, 1.0, 0.0) : vec4(0.0);
}
