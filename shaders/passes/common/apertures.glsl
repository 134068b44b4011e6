// The cut-cell geometry of each cell's left and bottom faces. In `faces`, xy are their apertures
// (open fractions), and zw the fluxes that a moving body carries through the closed parts.
uniform sampler2D faces;

float aperture(ivec2 axis, ivec2 face) {
#if SOLIDS
    return dot(texel_at(faces, face).xy, vec2(axis));
#else
    return 1.0;
#endif
}

bool is_solid(ivec2 c) {
    return aperture(east, c) + aperture(east, c + east) + aperture(north, c) +
               aperture(north, c + north) == 0.0;
}
