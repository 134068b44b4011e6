// Finite differences of the velocity at cell centres, on the staggered (MAC) or collocated grid.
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

// The volume flux of the fluid through a face, over the face's area. `velocity` is the component
// along `axis`.
float fluid_flux(sampler2D velocity, ivec2 axis, ivec2 face) {
#if STAGGERED
    float speed = at(velocity, face);
#else
    float speed = 0.5 * (at(velocity, face - axis) + at(velocity, face));
#endif
#if SOLIDS
    speed *= dot(texel_at(faces, face).xy, vec2(axis));
#endif
    return speed;
}

// The same, with the flux of a moving body through the rest of the face.
float face_flux(sampler2D velocity, ivec2 axis, ivec2 face) {
#if SOLIDS
    return fluid_flux(velocity, axis, face) + dot(texel_at(faces, face).zw, vec2(axis));
#else
    return fluid_flux(velocity, axis, face);
#endif
}

// h times the divergence, du/dx + dv/dy.
float net_outflow(ivec2 c) {
#if STAGGERED || SOLIDS
    return (face_flux(u, east, c + east) - face_flux(u, east, c)) +
           (face_flux(v, north, c + north) - face_flux(v, north, c));
#else
    return 0.5 * ((at(u, c + east) - at(u, c - east)) + (at(v, c + north) - at(v, c - north)));
#endif
}

// 2h times the vorticity, dv/dx - du/dy.
float vorticity_2h(ivec2 c) {
    float central = (at(v, c + east) - at(v, c - east)) - (at(u, c + north) - at(u, c - north));
#if STAGGERED
    return 0.5 * (central + ((at(v, c + north + east) - at(v, c + north - east)) -
                          (at(u, c + east + north) - at(u, c + east - north))));
#else
    return central;
#endif
}
