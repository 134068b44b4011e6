// Slows what comes back in through an outflow, in the one line of samples beside it.
uniform sampler2D field;
uniform sampler2D across; // the component that crosses it
uniform ivec2 axis;
uniform int line, face; // along the axis: where the field is slowed, and where the speed is read
uniform float rate;
uniform ivec2 aside; // to the other cell that a sample on a face lies beside, or zero

float inward_at(ivec2 c) { return max(rate * at(across, c * axis.yx + face * axis), 0.0); }

vec4 cell(ivec2 c) {
    float inward = inward_at(c) + inward_at(max(c + aside, -1));
    return stored(at(field, c) / (on(axis, c) == line ? 1.0 + inward : 1.0));
}
