// The fading that ends each advection: q *= exp(-fade dt), which is the factor `retained`.
uniform float retained;

// For three channels, the alpha keeps their sum from before the fading, for the ledger.
vec4 faded(Value value) {
#if RGB
    return vec4(retained * value, channel_sum(value));
#else
    return to_texel(retained * value);
#endif
}
