// 2h times the vorticity at each cell centre.
#include "velocity_operators.glsl"

vec4 cell(ivec2 c) {
    return to_texel(vorticity_2h(c));
}
