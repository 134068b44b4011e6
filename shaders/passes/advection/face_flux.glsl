// The flux through each face normal to `axis`, including those in the ghost rows.
#include "velocity_operators.glsl"
uniform sampler2D field;
uniform ivec2 axis;

vec4 cell(ivec2 c) {
    return to_texel(face_flux(field, axis, max(c, axis - 1)));
}
