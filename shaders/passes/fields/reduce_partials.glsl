// A later round of a reduction, whose input is the partial results of the round before.
uniform usampler2D partial;

vec4 cell(ivec2 c) {
    return uintBitsToFloat(texelFetch(partial, c, 0));
}
