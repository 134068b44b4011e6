// Output of a reduction: four sums, or maxima that start at zero. Each texel reduces up to 8 x 8
// cells, strided so that neighbouring texels read neighbouring cells. The floats are stored as
// their bits, since every driver can render to integers.
#define UINT_RESULT
uniform ivec2 first_cell, cell_count, spacing;
uniform vec4 is_max; // 1 for each of the four that is a maximum.

uvec4 texel(ivec2 position) {
    vec4 sum = vec4(0.0);
    vec4 largest = vec4(0.0);
    for (int y = position.y; y < cell_count.y; y += spacing.y) {
        vec4 row = vec4(0.0);
        for (int x = position.x; x < cell_count.x; x += spacing.x) {
            vec4 value = cell(first_cell + ivec2(x, y));
            row += value;
            largest = max(largest, value);
        }
        sum += row;
    }
    return floatBitsToUint(mix(sum, largest, bvec4(is_max)));
}
