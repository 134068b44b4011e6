// One sweep of conservative advection. In a pull, each cell takes what lies between its faces, moved
// back by their shifts. In a push, each cell's faces move on by their shifts, and it gives its ink to
// the cells that it then covers. The ink in a cell is a straight line with a limited slope.
uniform sampler2D field;
uniform sampler2D along, across; // the speeds on the field's faces
uniform ivec2 axis;
uniform float cells_per_speed, reach;
uniform vec2 open_ends, incoming;

// A multiple of 2^-18. Sums of such are exact, so the pieces of a cell add up to just the cell.
float shift_for(float speed) {
    return roundEven(clamp(cells_per_speed * speed, -reach, reach) * 262144.0) / 262144.0;
}

// Of the low face of the cell that is k on from c.
float shift_at(ivec2 c, int k) {
    ivec2 face = c + k * axis;
    return shift_for(at(along, clamp(face - wraps * divided(face, cells) * cells, ivec2(0), cells)));
}

// Where that face is, from the low face of c.
float face_at(ivec2 c, int k) {
    return PUSH == 1 ? float(k) + shift_at(c, k) : float(k);
}

// Past a side stands what comes in there, or else the last cell again. Heat keeps its level: a pushed
// cell is thinned by just what the pull has gathered into it.
Value density(ivec2 c, int k) {
    ivec2 own = inside(c + k * axis, cells);
    Value value = value_at(field, own);
#if PUSH && INK
    value /= 1.0 + shift_at(own, 1) - shift_at(own, 0);
#elif PUSH
    value /= 1.0 + shift_for(at(across, own)) - shift_for(at(across, own + axis.yx));
#endif
#if OPEN
    int i = on(axis, c) + k;
    if (i < 0 && open_ends.x > 0.0 && shift_at(own, 0) > 0.0) value = Value(incoming.x);
    if (i >= on(axis, cells) && open_ends.y > 0.0 && shift_at(own, 1) < 0.0) value = Value(incoming.y);
#endif
    return value;
}

// The ink from `low` to `high`. The slope is van Leer's monotonised central one, kept a little short
// so that rounding cannot take the line below zero.
Value gathered(ivec2 c, float low, float high) {
    int k = int(floor(PUSH == 1 ? low - shift_at(c, 0) : low));
#if PUSH
    for (int i = 0; i < 32 && face_at(c, k) > low; ++i) --k;
    for (int i = 0; i < 32 && face_at(c, k + 1) <= low; ++i) ++k;
#endif
    const float short_of = 0.999;
    Value sum = Value(0.0);
    Value before = density(c, k - 1);
    Value own = density(c, k);
    float begin = face_at(c, k);
    for (int i = 0; i < 64 && begin < high; ++i) {
        float end = face_at(c, ++k);
        Value after = density(c, k);
        Value back = own - before;
        Value ahead = after - own;
        Value slope = min(max(0.25 / short_of * (back + ahead), min(max(back, ahead), 0.0)),
                          max(min(back, ahead), 0.0)) * (short_of / (end - begin));
        float from = max(begin, low);
        float until = min(end, high);
        sum += max(until - from, 0.0) * (own + ((from - begin) + (until - end)) * slope);
        before = own;
        own = after;
        begin = end;
    }
    return sum;
}
