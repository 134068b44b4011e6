// One stage of diffusion, with any edges and around solids:
// next = base + latest (last - base) + spread times the pull of the neighbours and the wall.
// A sample that holds too little fluid to be stable is made heavier.
#include "surface.glsl"
uniform sampler2D base, last;
uniform sampler2D links; // for each cell of the flow: left, right, below and above
uniform float latest, spread, least_mass;
uniform int sticks; // 1 for the velocity

vec4 cell(ivec2 c) {
    vec4 link = vec4(1.0);
    vec3 near = sticks == 1 ? surface_at(c) : vec3(1.0, 0.0, 0.0);
#if SOLIDS
    ivec2 coarse = divided(c, ivec2(scale));
    ivec2 within = c - coarse * scale;
    link = mix(link, entry(links, coarse), equal(within.xxyy, ivec2(0, scale - 1).xyxy));
#endif
    Value own = value_at(last, c);
    Value pull = (link.x * (value_at(last, c - east) - own) + link.y * (value_at(last, c + east) - own)) +
                 (link.z * (value_at(last, c - north) - own) + link.w * (value_at(last, c + north) - own)) +
                 near.y * (near.z - own);
    float mass = max(near.x, (near.y + 2.0 * dot(link, vec4(1.0))) * least_mass);
    Value start = value_at(base, c);
    return stored(near.x == 0.0 ? Value(near.z) : lerp(start, own, latest) + spread * pull / mass);
}
