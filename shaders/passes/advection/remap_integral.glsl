// One sweep of conservative advection along `axis`, as a remap of a piecewise-linear
// reconstruction. In the Eulerian sweep, a cell takes the integral between the departure points of
// its faces. In the LAGRANGIAN sweep, each cell's faces move with the flow, and its content goes to
// the cells it then covers. A sweep that does both serves two substeps.
uniform sampler2D field;
uniform sampler2D along, across; // The face fluxes along `axis` and along the other axis.
uniform ivec2 axis;
uniform float dt_over_h, max_shift;
uniform float traces_back; // 1 if a cell takes what lies between its faces' departure points, or else 0.
uniform vec2 open_ends, incoming;
uniform bool intensive; // The scalar is intensive, and so has one channel.

// A face's displacement in cells. It is a multiple of 2^-18, so sums of shifts are exact and the
// pieces of a cell add up to exactly that cell.
float shift_for(float speed) {
    return roundEven(clamp(dt_over_h * speed, -max_shift, max_shift) * 262144.0) / 262144.0;
}

// The shift of the low face of the cell k cells past c.
float shift_at(ivec2 c, int k) {
    ivec2 face = c + k * axis;
    return shift_for(at(along, clamp(wrap(face, cells), ivec2(0), cells)));
}

// The position of that face, relative to the low face of c.
float face_at(ivec2 c, int k) {
    return LAGRANGIAN == 1 ? float(k) + shift_at(c, k) : float(k);
}

// The mean value in that cell. Past an edge it is the inflow value, or else that of the last cell.
// An extensive scalar is diluted by the cell's moved width, which conserves its sum. An intensive
// one is diluted by exactly what the Eulerian sweep compressed, so a uniform value stays uniform.
Value density(ivec2 c, int k) {
    ivec2 own = wrap_or_clamp(c + k * axis, cells);
    Value value = value_at(field, own);
#if LAGRANGIAN
    value /= RGB == 0 && intensive ? 1.0 + shift_for(at(across, own)) - shift_for(at(across, own + axis.yx))
                                   : 1.0 + shift_at(own, 1) - shift_at(own, 0);
#endif
#if OPEN
    int i = component(axis, c) + k;
    if (i < 0 && open_ends.x > 0.0 && shift_at(own, 0) > 0.0) value = Value(incoming.x);
    if (i >= component(axis, cells) && open_ends.y > 0.0 && shift_at(own, 1) < 0.0) value = Value(incoming.y);
#endif
    return value;
}

// The integral from `low` to `high`. The slope limiter is van Leer's monotonised central (MC),
// scaled by `safety` so that rounding cannot take the reconstruction below zero.
Value integral(ivec2 c, float low, float high) {
    int k = int(floor(LAGRANGIAN == 1 ? low - shift_at(c, 0) : low));
#if LAGRANGIAN
    for (int i = 0; i < 32 && face_at(c, k) > low; ++i) --k;
    for (int i = 0; i < 32 && face_at(c, k + 1) <= low; ++i) ++k;
#endif
    const float safety = 0.999;
    Value sum = Value(0.0);
    Value before = density(c, k - 1);
    Value own = density(c, k);
    float begin = face_at(c, k);
    for (int i = 0; i < 64 && begin < high; ++i) {
        float end = face_at(c, ++k);
        Value after = density(c, k);
        Value back = own - before;
        Value ahead = after - own;
        Value slope = min(max(0.25 / safety * (back + ahead), min(max(back, ahead), 0.0)),
                          max(min(back, ahead), 0.0)) * (safety / (end - begin));
        float from = max(begin, low);
        float to = min(end, high);
        sum += max(to - from, 0.0) * (own + ((from - begin) + (to - end)) * slope);
        before = own;
        own = after;
        begin = end;
    }
    return sum;
}
