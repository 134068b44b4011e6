// Twice the energy, (h divergence)^2 and the speed^2 at the centre.
#include "flow.glsl"

vec4 cell(ivec2 c) {
    vec2 own = vec2(at(u, c), at(v, c));
    vec2 centred = centred_velocity(c);
    float outflow = net_outflow(c);
    return vec4(dot(own, own), outflow * outflow, dot(centred, centred), 0.0);
}
