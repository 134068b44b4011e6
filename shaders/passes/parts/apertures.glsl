// For the low faces of each cell: how open they are, along x and y, and what a body's own motion
// carries through the rest of them.
uniform sampler2D faces;

float aperture(ivec2 axis, ivec2 face) {
#if SOLIDS
    return dot(entry(faces, face).xy, vec2(axis));
#else
    return 1.0;
#endif
}

bool is_solid(ivec2 c) {
    return aperture(east, c) + aperture(east, c + east) + aperture(north, c) +
               aperture(north, c + north) == 0.0;
}
