// A weighted sum of what follows from the velocity and the pressure. A closed face has no gradient.
#include "flow.glsl"
uniform sampler2D pressure;
uniform vec2 per_velocity, per_rise;
uniform float per_outflow, per_circulation;

float rise(ivec2 c, ivec2 axis) {
    float own = at(pressure, c);
    return (aperture(axis, c) > 0.0 ? own - at(pressure, c - axis) : 0.0) +
           (aperture(axis, c + axis) > 0.0 ? at(pressure, c + axis) - own : 0.0);
}

vec4 cell(ivec2 c) {
    float sum = dot(per_velocity, centred_velocity(c));
    if (per_outflow != 0.0) sum += per_outflow * net_outflow(c);
    if (per_circulation != 0.0) sum += per_circulation * circulation(c);
    if (per_rise != vec2(0.0)) sum += dot(per_rise, vec2(rise(c, east), rise(c, north)));
    return vec4(sum);
}
