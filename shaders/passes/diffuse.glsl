// One stage of diffusion, with any edges and around solids:
// next = base + latest (last - base) + spread times the pull of the neighbours and the wall.
// A sample that holds too little fluid to be stable is made heavier.
#include "links.glsl"
uniform sampler2D base, last;
uniform float latest, spread, least_mass;

vec4 cell(ivec2 c) {
    vec4 link = links_at(c);
    vec3 near = wall_at(c);
    Value own = value_at(last, c);
    Value pull = (link.x * (value_at(last, c - east) - own) + link.y * (value_at(last, c + east) - own)) +
                 (link.z * (value_at(last, c - north) - own) + link.w * (value_at(last, c + north) - own)) +
                 near.y * (near.z - own);
    float mass = max(near.x, (near.y + 2.0 * dot(link, vec4(1.0))) * least_mass);
    Value start = value_at(base, c);
    return stored(near.x == 0.0 ? Value(near.z) : lerp(start, own, latest) + spread * pull / mass);
}
