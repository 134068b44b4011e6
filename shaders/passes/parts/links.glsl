// How strongly diffusion joins a sample to its neighbours, and to the wall of a solid.
#include "surface.glsl"
uniform sampler2D links; // for each cell of the flow: left, right, below and above
uniform int sticks;      // 1 for the velocity

vec4 links_at(ivec2 c) {
#if SOLIDS
    ivec2 coarse = divided(c, ivec2(scale));
    ivec2 within = c - coarse * scale;
    return mix(vec4(1.0), entry(links, coarse), equal(within.xxyy, ivec2(0, scale - 1).xyxy));
#else
    return vec4(1.0);
#endif
}

// As surface_at. Ink and heat feel no wall.
vec3 wall_at(ivec2 c) {
    return sticks == 1 ? surface_at(c) : vec3(1.0, 0.0, 0.0);
}
