// The sums that say whether multigrid diffusion has converged.
#include "deviation.glsl"
uniform sampler2D correction, direction;
uniform float step_length;

vec4 cell(ivec2 c) {
    if (mass_at(c) == 0.0) return vec4(0.0);
    float moved = step_length * at(direction, c);
    float now = at(correction, c);
    return vec4(moved * moved, now * now, now * (blend.x * pull_at(c) + blend.y * deviation_at(c)), now);
}
