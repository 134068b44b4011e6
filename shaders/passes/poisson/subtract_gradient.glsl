// Projects one component: u -= dt grad p, where p = x h / dt. On the collocated grid, a cell gets
// the mean of the corrections on its two faces, each weighted by its aperture.
#include "apertures.glsl"
#include "walls.glsl"
uniform sampler2D field, x;
uniform ivec2 axis;

vec4 cell(ivec2 c) {
    float difference = at(x, c - axis) - at(x, c);
#if !STAGGERED
    difference = 0.5 * (aperture(axis, c) * difference +
                        aperture(axis, c + axis) * (at(x, c) - at(x, c + axis)));
#endif
    return with_solid_velocity(at(field, c) + difference, c);
}
