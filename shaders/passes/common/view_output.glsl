// Output for the renderer: it has no ghost cells, is averaged down to `size`, and is clamped so
// that its square is finite.
uniform ivec2 size;

vec4 texel(ivec2 position) {
    ivec2 low = position * cells / size;
    ivec2 high = (position + 1) * cells / size;
    float sum = 0.0;
    for (int y = low.y; y < high.y; ++y)
        for (int x = low.x; x < high.x; ++x) sum += cell(ivec2(x, y)).r;
    float limit = FLOAT16 == 1 ? 65504.0 : 1e15;
    float mean = sum / float((high.x - low.x) * (high.y - low.y));
    return vec4(isnan(mean) ? -limit : clamp(mean, -limit, limit));
}
