// The ink that a sweep takes out through the open sides. x runs along a side, and y says which.
#include "pieces.glsl"

vec4 cell(ivec2 which) {
    int end = which.y;
    ivec2 c = which.x * axis.yx + end * axis * (cells - 1);
    float shift = shift_at(c, end);
    if (open_ends[end] == 0.0 || (end == 0 ? shift >= 0.0 : shift <= 0.0)) return vec4(0.0);
    float side = float(end);
    float moved = PUSH == 1 ? side + shift : side - shift;
    return vec4(total(gathered(c, min(side, moved), max(side, moved))));
}
