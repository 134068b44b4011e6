#include "flow.glsl"

vec4 cell(ivec2 c) {
    return stored(circulation(c));
}
