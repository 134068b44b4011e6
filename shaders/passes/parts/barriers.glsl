// Keeps a backtrace from crossing a closed face. Each table has a byte for each cell of the flow.
uniform sampler2D closed_sides; // a bit each: left, right, below and above
uniform sampler2D clearances;   // no cell that is nearer has one

int byte_at(sampler2D table, ivec2 c) {
    return int(texelFetch(table, c, 0).r * 255.0 + 0.5);
}

// On the way from cell c to the next along `axis`, where `way` is 1 or -1. The box's walls count.
bool blocks(ivec2 c, ivec2 axis, int way) {
    ivec2 count = textureSize(closed_sides, 0);
    int next = on(axis, c) + way;
    if (on(axis, wraps) == 0 && (next < 0 || next >= on(axis, count))) return true;
    return (byte_at(closed_sides, inside(c, count)) >> (2 * axis.y + (way > 0 ? 1 : 0)) & 1) != 0;
}

// Follows `shift` from the sample c, sliding along what is in the way. Returns a shift to where
// interpolation gives no weight to anything past a barrier.
vec2 slid(ivec2 c, vec2 shift) {
    ivec2 home = divided(c, ivec2(scale));
    if (max(abs(shift.x), abs(shift.y)) < float((byte_at(clearances, home) - 1) * scale)) return shift;
    // A sample on a closed face belongs to neither side of it.
    if (offset != vec2(0.5) && blocks(home, ivec2(equal(offset, vec2(0.0))), -1)) return vec2(0.0);
    float side = float(scale);
    vec2 start = vec2(c - home * scale) + offset;
    vec2 way = clamp(shift, -4096.0 * side, 4096.0 * side);

    // From cell to cell of the flow's grid. `next` is the share of the way at which a face comes.
    ivec2 now = home;
    ivec2 ahead = ivec2(greaterThan(way, vec2(0.0)));
    ivec2 stride = 2 * ahead - 1;
    vec2 pace = 1.0 / max(abs(way), 1e-30);
    vec2 next = abs(vec2(ahead) * side - start) * pace;
    for (int i = 0; i < 8192 && min(next.x, next.y) < 1.0; ++i) {
        ivec2 axis = next.x < next.y ? east : north;
        bool blocked = blocks(now, axis, on(axis, stride));
        next = mix(next, blocked ? vec2(1.0) : next + side * pace, bvec2(axis));
        now += blocked ? ivec2(0) : axis * stride;
    }

    // Within half a sample of a face, interpolation reaches into the cell beyond it.
    vec2 low = vec2(now - home) * side;
    vec2 end = clamp(start + way, low, low + side);
    vec2 safe = clamp(end, low + offset, low + (side - offset));
    ivec2 beyond = ivec2(sign(end - safe));
    if (beyond.x != 0 && blocks(now, east, beyond.x)) end.x = safe.x;
    if (beyond.y != 0 && blocks(now, north, beyond.y)) end.y = safe.y;
    if (end.x != safe.x && end.y != safe.y && blocks(now + beyond * east, north, beyond.y) &&
        blocks(now + beyond * north, east, beyond.x)) {
        bool along_x = abs(end.x - safe.x) < abs(end.y - safe.y);
        end = mix(end, safe, bvec2(along_x, !along_x));
    }
    return end - start;
}
