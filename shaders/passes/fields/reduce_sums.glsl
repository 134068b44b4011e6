// Sums each channel or, without `by_channel`: all channels, their negative parts, and the alpha.
uniform sampler2D field;
uniform int by_channel;

vec4 cell(ivec2 c) {
    vec4 texel = texel_at(field, c);
    Value value = value_of(texel);
    return by_channel == 1 ? texel : vec4(channel_sum(value), -channel_sum(min(value, 0.0)), texel.a, 0.0);
}
