// MacCormack's predictor, A f: the field f at the departure point of a midpoint (RK2) backtrace.
#include "backtrace.glsl"
uniform sampler2D field;

vec4 cell(ivec2 c) {
    return to_texel(value_of(bilinear(field, trace_midpoint(c, velocity_at(c), -1.0))));
}
