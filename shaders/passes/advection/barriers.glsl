// Keeps a backtrace from crossing a closed face. Each table has a byte for each velocity cell.
uniform sampler2D closed_sides; // A bit for each closed face: left, right, bottom and top.
uniform sampler2D clearances;   // The distance in cells to the nearest cell with a closed face.

int byte_at(sampler2D table, ivec2 c) {
    return int(texelFetch(table, c, 0).r * 255.0 + 0.5);
}

// Whether the step from cell c along `axis` (`direction` is 1 or -1) meets a closed face or a wall.
bool blocks(ivec2 c, ivec2 axis, int direction) {
    ivec2 count = textureSize(closed_sides, 0);
    int next = component(axis, c) + direction;
    if (component(axis, periodic) == 0 && (next < 0 || next >= component(axis, count))) return true;
    return (byte_at(closed_sides, wrap_or_clamp(c, count)) >> (2 * axis.y + (direction > 0 ? 1 : 0)) & 1) != 0;
}

// Follows `shift` from the sample c, sliding along closed faces. Returns a shift at which
// interpolation gives no weight to any sample behind one.
vec2 slide(ivec2 c, vec2 shift) {
    ivec2 parent = parent_of(c);
    if (max(abs(shift.x), abs(shift.y)) < float((byte_at(clearances, parent) - 1) * refinement)) return shift;
    // A sample on a closed face belongs to neither side of it.
    if (sample_offset != vec2(0.5) && blocks(parent, ivec2(equal(sample_offset, vec2(0.0))), -1))
        return vec2(0.0);
    float side = float(refinement);
    vec2 start = vec2(c - parent * refinement) + sample_offset;
    vec2 path = clamp(shift, -4096.0 * side, 4096.0 * side);

    // A grid traversal (DDA). `next` is the fraction of the path at which it meets the next faces.
    ivec2 current = parent;
    ivec2 ahead = ivec2(greaterThan(path, vec2(0.0)));
    ivec2 stride = 2 * ahead - 1;
    vec2 inverse_length = 1.0 / max(abs(path), 1e-30);
    vec2 next = abs(vec2(ahead) * side - start) * inverse_length;
    for (int i = 0; i < 8192 && min(next.x, next.y) < 1.0; ++i) {
        ivec2 axis = next.x < next.y ? east : north;
        bool blocked = blocks(current, axis, component(axis, stride));
        next = mix(next, blocked ? vec2(1.0) : next + side * inverse_length, bvec2(axis));
        current += blocked ? ivec2(0) : axis * stride;
    }

    // Within half a sample of a face, interpolation reaches into the cell beyond it.
    vec2 low = vec2(current - parent) * side;
    vec2 end = clamp(start + path, low, low + side);
    vec2 safe = clamp(end, low + sample_offset, low + (side - sample_offset));
    ivec2 beyond = ivec2(sign(end - safe));
    if (beyond.x != 0 && blocks(current, east, beyond.x)) end.x = safe.x;
    if (beyond.y != 0 && blocks(current, north, beyond.y)) end.y = safe.y;
    if (end.x != safe.x && end.y != safe.y && blocks(current + beyond * east, north, beyond.y) &&
        blocks(current + beyond * north, east, beyond.x)) {
        bool along_x = abs(end.x - safe.x) < abs(end.y - safe.y);
        end = mix(end, safe, bvec2(along_x, !along_x));
    }
    return end - start;
}
