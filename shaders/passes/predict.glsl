// MacCormack's first guess, A f: the field at the end of a midpoint backtrace.
#include "trace.glsl"
uniform sampler2D field;

vec4 cell(ivec2 c) {
    return stored(value_in(interpolated(field, reached_by_midpoint(c, velocity_at(c), -1.0))));
}
