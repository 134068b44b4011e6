// The sum that a conservative sweep carries out through the open sides. `index.x` runs along a
// side, and `index.y` is 0 for the low side and 1 for the high one.
#include "remap_integral.glsl"

vec4 cell(ivec2 index) {
    int end = index.y;
    ivec2 c = index.x * axis.yx + end * axis * (cells - 1);
    float shift = shift_at(c, end);
    if (open_ends[end] == 0.0 || (end == 0 ? shift >= 0.0 : shift <= 0.0)) return vec4(0.0);
    float side = float(end) - traces_back * shift;
    float moved = float(end) + float(LAGRANGIAN) * shift;
    return vec4(channel_sum(integral(c, min(side, moved), max(side, moved))));
}
