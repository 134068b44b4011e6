// One sweep of conservative advection: each cell takes the integral of what ends up in it.
#include "fade.glsl"
#include "remap_integral.glsl"

vec4 cell(ivec2 c) {
#if LAGRANGIAN
    return faded(integral(c, 0.0, 1.0));
#else
    return faded(integral(c, -shift_at(c, 0), 1.0 - shift_at(c, 1)));
#endif
}
