// For each entry of a list, the sum of some cells in a row: the first one, and how many.
#define WORDS
uniform sampler2D field, runs;

uvec4 texel(ivec2 place) {
    ivec3 run = ivec3(texelFetch(runs, place, 0).xyz);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < run.z; ++i) sum += entry(field, run.xy + i * east);
    return floatBitsToUint(sum);
}
