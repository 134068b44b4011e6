// Semi-Lagrangian advection: result(x) = field(x - dt u(x)), interpolated bilinearly.
#include "backtrace.glsl"
#include "fade.glsl"
#include "open_sides.glsl"
uniform sampler2D field;

vec4 cell(ivec2 c) {
    Stencil departure = trace(c, -dt_over_h * velocity_at(c));
    return with_inflow(faded(value_of(bilinear(field, departure))), c, dt_over_h);
}
