// Damps flow that re-enters through an outflow, in the samples beside it: u /= 1 + dt u_inward / h.
uniform sampler2D field;
uniform sampler2D normal_velocity; // The component that crosses the outflow.
uniform ivec2 axis;
uniform int damped_index, face_index; // Where along `axis` the field is damped and u_inward is read.
uniform float rate;                   // dt / 2h, with the sign of the inward direction.
uniform ivec2 to_other_cell;          // To the second cell beside a sample on a face, or zero.

float inward_at(ivec2 c) { return max(rate * at(normal_velocity, c * axis.yx + face_index * axis), 0.0); }

vec4 cell(ivec2 c) {
    float inward = inward_at(c) + inward_at(max(c + to_other_cell, -1));
    return to_texel(at(field, c) / (component(axis, c) == damped_index ? 1.0 + inward : 1.0));
}
