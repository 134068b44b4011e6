// Each channel, or else: all of them, their negative parts, and the alpha.
uniform sampler2D field;
uniform int by_channel;

vec4 cell(ivec2 c) {
    vec4 texel = entry(field, c);
    Value value = value_in(texel);
    return by_channel == 1 ? texel : vec4(total(value), -total(min(value, 0.0)), texel.a, 0.0);
}
