#include "brush.glsl"

vec4 cell(ivec2 c) {
    return vec4(weight(c));
}
