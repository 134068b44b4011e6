// The compute or fragment entry point, which runs `texel` over a rectangle of the result.
#ifdef UINT_RESULT
#define Texel uvec4
#define Image uimage2D
#else
#define Texel vec4
#define Image image2D
#endif
#if COMPUTE
layout(local_size_x = 32, local_size_y = 8) in;
uniform ivec2 first_texel, texel_count;
layout(binding = 0) writeonly uniform Image result;

void main() {
    ivec2 i = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(i, texel_count))) imageStore(result, first_texel + i, texel(first_texel + i));
}
#else
out Texel result;

void main() {
    result = texel(ivec2(gl_FragCoord.xy));
}
#endif
