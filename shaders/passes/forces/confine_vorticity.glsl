// Vorticity confinement for one component: u += amount h (N x w), where w is the vorticity and N
// the unit vector along grad |w|. A face gets the mean of the forces in its two cells.
#include "walls.glsl"
uniform sampler2D field;
uniform sampler2D vorticity; // It is scaled by 2h.
uniform ivec2 axis;
uniform float amount; // The strength times dt.

float force(ivec2 c) {
    float own = at(vorticity, c);
    vec2 gradient = vec2(abs(at(vorticity, c + east)) - abs(at(vorticity, c - east)),
                         abs(at(vorticity, c + north)) - abs(at(vorticity, c - north)));
    // Where |w| is uniform to within rounding, N is undefined and the force fades out.
    float epsilon = 1e-5 * abs(own) + 1e-18;
    float factor = 0.5 * amount * own / sqrt(dot(gradient, gradient) + epsilon * epsilon);
    return factor * dot(vec2(gradient.y, -gradient.x), vec2(axis));
}

vec4 cell(ivec2 c) {
#if STAGGERED
    return with_solid_velocity(at(field, c) + 0.5 * (force(wrap_or_clamp(c - axis, cells)) + force(c)), c);
#else
    return with_solid_velocity(at(field, c) + force(c), c);
#endif
}
