// A derived quantity for the renderer: a weighted sum of the cell-centred velocity, the divergence,
// the vorticity and the pressure gradient. The gradient is zero across a closed face.
#include "velocity_operators.glsl"
uniform sampler2D pressure;
uniform vec2 velocity_weights, gradient_weights;
uniform float divergence_weight, vorticity_weight;

float pressure_difference(ivec2 c, ivec2 axis) {
    float own = at(pressure, c);
    return (aperture(axis, c) > 0.0 ? own - at(pressure, c - axis) : 0.0) +
           (aperture(axis, c + axis) > 0.0 ? at(pressure, c + axis) - own : 0.0);
}

vec4 cell(ivec2 c) {
    float sum = dot(velocity_weights, centred_velocity(c));
    if (divergence_weight != 0.0) sum += divergence_weight * net_outflow(c);
    if (vorticity_weight != 0.0) sum += vorticity_weight * vorticity_2h(c);
    if (gradient_weights != vec2(0.0))
        sum += dot(gradient_weights, vec2(pressure_difference(c, east), pressure_difference(c, north)));
    return vec4(sum);
}
