// To float16 at random, up or down, so that the mean is kept. To the nearest, a change of less than
// a part in 4000 would be lost in every step, and slow fading would stand still.
uniform int seed;

vec4 rounded(vec4 value, ivec2 c) {
#if HALF
    uvec4 bits = floatBitsToUint(value);
    uint hash = uint(c.x) * 0x9e3779b1u + uint(c.y) * 0x7feb352du + uint(seed) + bits.r;
    hash = (hash ^ (hash >> 16)) * 0x21f0aaadu;
    hash = (hash ^ (hash >> 15)) * 0x735a2d97u;
    float chance = float(hash >> 20) / 4096.0;
    uvec4 power = clamp(bits & 0x7f800000u, 113u << 23, 142u << 23) - (10u << 23);
    vec4 steps = floor(value * uintBitsToFloat((254u << 23) - power) + chance);
    return clamp(steps * uintBitsToFloat(power), -65504.0, 65504.0);
#else
    return value;
#endif
}
