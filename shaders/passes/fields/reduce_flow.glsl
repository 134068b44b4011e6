// The sums of |u|^2 and of (h div u)^2, and the maximum of |u|^2 at the cell centres.
#include "velocity_operators.glsl"

vec4 cell(ivec2 c) {
    vec2 own = vec2(at(u, c), at(v, c));
    vec2 centred = centred_velocity(c);
    float outflow = net_outflow(c);
    return vec4(dot(own, own), outflow * outflow, dot(centred, centred), 0.0);
}
