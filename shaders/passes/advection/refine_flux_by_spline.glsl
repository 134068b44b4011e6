// Prolongs the face fluxes along `axis` to the fine grid, as a quadratic B-spline along that axis
// and linearly across it. The fine divergence is then the interpolated coarse divergence.
uniform sampler2D along;
uniform ivec2 axis;

// The integral of the unit hat function up to t.
vec4 hat_area(vec4 t) {
    t = clamp(t, -1.0, 1.0);
    return 0.5 + t - t * abs(t) / 2.0;
}

// The weights of the coarse samples at the offsets -1, 0, 1 and 2.
vec4 taps(int within, float width) {
    vec4 t = float(within) / float(refinement) - vec4(-0.5, 0.5, 1.5, 2.5);
    return (hat_area(t + width) - hat_area(t)) / width;
}

vec4 cell(ivec2 c) {
    ivec2 count = cells_of(along);
    ivec2 parent = parent_of(c);
    vec4 face_taps = taps(component(axis, c - parent * refinement), 1.0);
    vec4 centre_taps = taps(component(axis.yx, c - parent * refinement), 1.0 / float(refinement));
    int faces = component(axis, count);
    float sum = 0.0;
    for (int i = 0; i < 4; ++i) {
        // Past a wall, the flux is continued as an odd function.
        int face = component(axis, parent) + i - 1;
        int image = faces - abs(faces - abs(face));
        if (component(axis, periodic) == 1) image = face = component(axis, wrap_or_clamp(face * axis, count));
        float row_sum = 0.0;
        for (int j = 0; j < 3; ++j)
            row_sum += centre_taps[j] * at(along, image * axis + axis.yx * wrap_or_clamp(parent + j - 1, count));
        sum += (image == face ? face_taps[i] : -face_taps[i]) * row_sum;
    }
    return to_texel(component(axis, periodic) == 0 && component(axis, c * (cells - c)) == 0 ? 0.0 : sum);
}
