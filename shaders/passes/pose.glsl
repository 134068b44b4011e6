// The right side of the pressure equation.
#include "flow.glsl"
uniform sampler2D swell;
uniform float per_swell;

vec4 cell(ivec2 c) {
    float b = -0.25 * net_outflow(c);
    if (per_swell != 0.0) b += per_swell * at(swell, c);
    return stored(is_solid(c) ? 0.0 : b);
}
