// Differences of the velocity on either layout, at the centres of the cells.
#include "apertures.glsl"
uniform sampler2D u, v;

vec2 centred_velocity(ivec2 c) {
    vec2 own = vec2(at(u, c), at(v, c));
#if STAGGERED
    return 0.5 * (own + vec2(at(u, c + east), at(v, c + north)));
#else
    return own;
#endif
}

// What passes a face, as a speed. `part` is the component along `axis`.
float passage(sampler2D part, ivec2 axis, ivec2 face) {
#if STAGGERED
    float speed = at(part, face);
#else
    float speed = 0.5 * (at(part, face - axis) + at(part, face));
#endif
#if SOLIDS
    vec4 cut = entry(faces, face);
    speed = dot(cut.xy, vec2(axis)) * speed + dot(cut.zw, vec2(axis));
#endif
    return speed;
}

// h (du/dx + dv/dy)
float net_outflow(ivec2 c) {
#if STAGGERED || SOLIDS
    return (passage(u, east, c + east) - passage(u, east, c)) +
           (passage(v, north, c + north) - passage(v, north, c));
#else
    return 0.5 * ((at(u, c + east) - at(u, c - east)) + (at(v, c + north) - at(v, c - north)));
#endif
}

// 2h (dv/dx - du/dy)
float circulation(ivec2 c) {
    float near = (at(v, c + east) - at(v, c - east)) - (at(u, c + north) - at(u, c - north));
#if STAGGERED
    return 0.5 * (near + ((at(v, c + north + east) - at(v, c + north - east)) -
                          (at(u, c + east + north) - at(u, c + east - north))));
#else
    return near;
#endif
}
