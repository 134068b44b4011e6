// One component of the passage on the ink's faces, from each coarse cell's own four faces, so that a
// closed one stays closed. The arch makes up for the slopes of the other component's two faces.
uniform sampler2D along, across;
uniform ivec2 axis;

// The change along a face. It never reverses the flow.
float slope(sampler2D faces, ivec2 face, ivec2 way) {
    float own = at(faces, face);
    float back = own - at(faces, face - way);
    float ahead = at(faces, face + way) - own;
    float low = max(min(max(back, ahead), 0.0), -abs(own));
    float high = min(max(min(back, ahead), 0.0), abs(own));
    return 2.0 * min(max(0.25 * (back + ahead), low), high);
}

vec4 cell(ivec2 c) {
    ivec2 side = axis.yx;
    ivec2 face = clamp(c - wraps * divided(c, cells) * cells, ivec2(0), cells - side);
    ivec2 home = min(divided(face, ivec2(scale)), cells_of(along) - 1);
    float s = float(on(axis, face - home * scale)) / float(scale);
    float aside = (float(on(side, face - home * scale)) + 0.5) / float(scale) - 0.5;
    float low = at(along, home) + aside * slope(along, home, side);
    float high = at(along, home + axis) + aside * slope(along, home + axis, side);
    float arch = 0.5 * s * (1.0 - s) * (slope(across, home + side, axis) - slope(across, home, axis));
    return stored((1.0 - s) * low + s * high + arch);
}
