// One component of the passage on the ink's faces: a quadratic B-spline along its own axis, and
// linear across it. The divergence of that is the interpolated divergence of the passage.
uniform sampler2D along;
uniform ivec2 axis;

// The integral of the unit hat function up to t.
vec4 hat_area(vec4 t) {
    t = clamp(t, -1.0, 1.0);
    return 0.5 + t - t * abs(t) / 2.0;
}

// The weights of the coarse samples from the one before to the second after.
vec4 taps(int within, float width) {
    vec4 t = float(within) / float(scale) - vec4(-0.5, 0.5, 1.5, 2.5);
    return (hat_area(t + width) - hat_area(t)) / width;
}

vec4 cell(ivec2 c) {
    ivec2 count = cells_of(along);
    ivec2 home = divided(c, ivec2(scale));
    vec4 face_taps = taps(on(axis, c - home * scale), 1.0);
    vec4 centre_taps = taps(on(axis.yx, c - home * scale), 1.0 / float(scale));
    int faces = on(axis, count);
    float sum = 0.0;
    for (int i = 0; i < 4; ++i) {
        // Past a wall stands the mirror image.
        int face = on(axis, home) + i - 1;
        int image = faces - abs(faces - abs(face));
        if (on(axis, wraps) == 1) image = face = on(axis, inside(face * axis, count));
        float line = 0.0;
        for (int j = 0; j < 3; ++j)
            line += centre_taps[j] * at(along, image * axis + axis.yx * inside(home + j - 1, count));
        sum += (image == face ? face_taps[i] : -face_taps[i]) * line;
    }
    return stored(on(axis, wraps) == 0 && on(axis, c * (cells - c)) == 0 ? 0.0 : sum);
}
