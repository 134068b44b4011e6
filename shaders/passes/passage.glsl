// What passes each face along one axis, ghost rows and all.
#include "flow.glsl"
uniform sampler2D field;
uniform ivec2 axis;

vec4 cell(ivec2 c) {
    return stored(passage(field, axis, max(c, axis - 1)));
}
