// Rounds to float16 up or down at random, which preserves the mean. Rounding to nearest would lose
// any change of less than one part in 4000 a step, so slow fading would stop.
uniform int seed;

vec4 round_to_storage(vec4 value, ivec2 c) {
#if FLOAT16
    uvec4 bits = floatBitsToUint(value);
    uint hash = uint(c.x) * 0x9e3779b1u + uint(c.y) * 0x7feb352du + uint(seed) + bits.r;
    hash = (hash ^ (hash >> 16)) * 0x21f0aaadu;
    hash = (hash ^ (hash >> 15)) * 0x735a2d97u;
    float chance = float(hash >> 20) / 4096.0;
    uvec4 ulp = clamp(bits & 0x7f800000u, 113u << 23, 142u << 23) - (10u << 23);
    vec4 steps = floor(value * uintBitsToFloat((254u << 23) - ulp) + chance);
    return clamp(steps * uintBitsToFloat(ulp), -65504.0, 65504.0);
#else
    return value;
#endif
}
