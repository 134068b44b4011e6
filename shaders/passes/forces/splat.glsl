// Applies a splat: q += weight * values if its kind adds, and else q += weight * (values - q).
#include "splat_weight.glsl"
uniform sampler2D field;
uniform vec4 values;

vec4 cell(ivec2 c) {
    Value old = value_at(field, c);
    return to_texel(old + splat_weight(c) * (kind <= add_segment ? value_of(values) : value_of(values) - old));
}
