// How every advection ends.
uniform float keep;

// Faded. The ink's alpha keeps its sum from before that, for the ledger.
vec4 faded(Value value) {
#if INK
    return vec4(keep * value, total(value));
#else
    return stored(keep * value);
#endif
}
