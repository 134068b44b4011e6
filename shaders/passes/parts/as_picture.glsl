// The result is for the renderer: no ghosts, averaged down to `size`, and small enough to square.
uniform ivec2 size;

vec4 texel(ivec2 place) {
    ivec2 low = place * cells / size;
    ivec2 high = (place + 1) * cells / size;
    float sum = 0.0;
    for (int y = low.y; y < high.y; ++y)
        for (int x = low.x; x < high.x; ++x) sum += cell(ivec2(x, y)).r;
    float limit = HALF == 1 ? 65504.0 : 1e15;
    float mean = sum / float((high.x - low.x) * (high.y - low.y));
    return vec4(isnan(mean) ? -limit : clamp(mean, -limit, limit));
}
