// Sums a field over each run in a list. A run (x, y, length) is consecutive cells of one row.
#define UINT_RESULT
uniform sampler2D field, runs;

uvec4 texel(ivec2 position) {
    ivec3 run = ivec3(texelFetch(runs, position, 0).xyz);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < run.z; ++i) sum += texel_at(field, run.xy + i * east);
    return floatBitsToUint(sum);
}
