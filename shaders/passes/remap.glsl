#include "arrival.glsl"
#include "pieces.glsl"

vec4 cell(ivec2 c) {
#if PUSH
    return faded(gathered(c, 0.0, 1.0));
#else
    return faded(gathered(c, -shift_at(c, 0), 1.0 - shift_at(c, 1)));
#endif
}
