// A field gains `values`, or else nears them.
#include "brush.glsl"
uniform sampler2D field;
uniform vec4 values;

vec4 cell(ivec2 c) {
    Value old = value_at(field, c);
    return stored(old + weight(c) * (kind <= lay ? value_in(values) : value_in(values) - old));
}
