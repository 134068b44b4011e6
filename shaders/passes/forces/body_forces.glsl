// Adds buoyancy and turbulence to one component, and imposes the velocity of the solids:
//     u += dt (gravity * density anomaly - grad outside_pressure + turbulence * eddies)
#include "walls.glsl"
uniform sampler2D field, anomaly;
uniform ivec2 axis;
uniform float gravity_dt;
uniform sampler2D outside_pressure;
uniform float gradient_factor; // dt over the spacing of the gradient's two samples, or zero.
// A texel holds four eddy modes. Six rows have their factors along x, and the next six along y.
uniform sampler2D eddies;
uniform int first_row, eddy_rows;
uniform vec4 amplitudes[6];

vec4 cell(ivec2 c) {
    float change = 0.0;
    if (gravity_dt != 0.0) change = gravity_dt * 0.5 * (at(anomaly, c) + at(anomaly, c - STAGGERED * axis));
    if (gradient_factor != 0.0)
        change -= gradient_factor * (at(outside_pressure, c + (1 - STAGGERED) * axis) -
                                     at(outside_pressure, c - axis));
    for (int k = 0; k < eddy_rows; ++k)
        change += dot(amplitudes[k] * texelFetch(eddies, ivec2(c.x, first_row + k), 0),
                      texelFetch(eddies, ivec2(c.y, first_row + 6 + k), 0));
    return with_solid_velocity(at(field, c) + change, c);
}
