// The sums from which multigrid diffusion chooses its first guess.
#include "deviation.glsl"

vec4 cell(ivec2 c) {
    float deviation = deviation_at(c);
    float pull = pull_at(c);
    return vec4(deviation * deviation, deviation * pull, pull * pull, 0.0);
}
