// Prefixed to ink_tone.frag for a frame that lies between two steps. It is a separate variant so
// that other frames do not pay for these two samples.
#define EXTRAPOLATES
uniform sampler2D u, v;
uniform vec2 lead; // the time since the last step, over the box's size

// A semi-Lagrangian backtrace: where the ink at a position was at the last step.
vec2 backtrace(vec2 at) {
    return at - lead * vec2(sample_floats(u, at).r, sample_floats(v, at).r);
}
