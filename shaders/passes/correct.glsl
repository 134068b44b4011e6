// Subtracts the gradient from one component. A centre gets half of each face's correction, as far as
// that face is open.
#include "apertures.glsl"
#include "surface.glsl"
uniform sampler2D field, x;
uniform ivec2 axis;

vec4 cell(ivec2 c) {
    float fall = at(x, c - axis) - at(x, c);
#if !STAGGERED
    fall = 0.5 * (aperture(axis, c) * fall + aperture(axis, c + axis) * (at(x, c) - at(x, c + axis)));
#endif
    return pinned(at(field, c) + fall, c);
}
