// Runs `texel` over a rectangle of the result, as a compute shader or as a fragment shader.
#if COMPUTE
layout(local_size_x = 32, local_size_y = 8) in;
uniform ivec2 first_texel, texel_count;
#ifdef WORDS
layout(binding = 0) writeonly uniform uimage2D result;
#else
layout(binding = 0) writeonly uniform image2D result;
#endif

void main() {
    ivec2 i = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(i, texel_count))) imageStore(result, first_texel + i, texel(first_texel + i));
}
#else
#ifdef WORDS
out uvec4 result;
#else
out vec4 result;
#endif

void main() {
    result = texel(ivec2(gl_FragCoord.xy));
}
#endif
