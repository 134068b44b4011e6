// Adds buoyancy and turbulence to one component.
#include "surface.glsl"
uniform sampler2D field, load;
uniform ivec2 axis;
uniform float pull; // gravity times dt
uniform sampler2D outside_pressure;
uniform float per_rise; // dt over the distance between the two samples of its gradient, or zero
// Four lattices of eddies to a texel. Six rows hold their factors along x, and the next six along y.
uniform sampler2D eddies;
uniform int first_row, eddy_rows;
uniform vec4 swings[6];

vec4 cell(ivec2 c) {
    float gain = 0.0;
    if (pull != 0.0) gain = pull * 0.5 * (at(load, c) + at(load, c - STAGGERED * axis));
    if (per_rise != 0.0)
        gain -= per_rise * (at(outside_pressure, c + (1 - STAGGERED) * axis) - at(outside_pressure, c - axis));
    for (int k = 0; k < eddy_rows; ++k)
        gain += dot(swings[k] * texelFetch(eddies, ivec2(c.x, first_row + k), 0),
                    texelFetch(eddies, ivec2(c.y, first_row + 6 + k), 0));
    return pinned(at(field, c) + gain, c);
}
