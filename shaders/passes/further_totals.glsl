// The next round of a reduction.
uniform usampler2D partial;

vec4 cell(ivec2 c) {
    return uintBitsToFloat(texelFetch(partial, c, 0));
}
