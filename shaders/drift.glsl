// Put before ink_show.frag for a frame that lies between two steps. A shader of its own spares the
// other frames these two samples.
#define DRIFTS
uniform sampler2D u, v;
uniform vec2 lead; // seconds over the box's size

// Where the ink at a place was at the last step.
vec2 drifted_from(vec2 at) {
    return at - lead * vec2(textureLod(u, at, 0.0).r, textureLod(v, at, 0.0).r);
}
