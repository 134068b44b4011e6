// The result is four sums or maxima over some cells. Each texel takes up to 8 by 8 of them, spaced
// so that neighbouring texels read neighbouring cells. Integers can be drawn to where floats cannot.
#define WORDS
uniform ivec2 first_cell, cell_count, spacing;
uniform vec4 maxima; // 1 for each that is a maximum

uvec4 texel(ivec2 place) {
    vec4 sum = vec4(0.0);
    vec4 most = vec4(0.0);
    for (int y = place.y; y < cell_count.y; y += spacing.y) {
        vec4 row = vec4(0.0);
        for (int x = place.x; x < cell_count.x; x += spacing.x) {
            vec4 value = cell(first_cell + ivec2(x, y));
            row += value;
            most = max(most, value);
        }
        sum += row;
    }
    return floatBitsToUint(mix(sum, most, bvec4(maxima)));
}
