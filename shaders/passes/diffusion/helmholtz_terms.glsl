// The terms of implicit diffusion, (1 - diffusivity dt Laplacian) new = old, for one channel. The
// old field is its equilibrium plus a deviation, as `DiffusionConvergence` explains.
#include "cut_laplacian.glsl"
uniform sampler2D field;
uniform int channel;
uniform float equilibrium;
uniform sampler2D weights; // The operator's table, whose w is the mass.
uniform int has_weights;
uniform vec2 rhs_weights; // The weights of the Laplacian and the deviation in the right-hand side.

// The mass is zero for a sample that is not an unknown.
float mass_at(ivec2 c) { return has_weights == 1 ? texel_at(weights, c).w : 1.0; }
float old_at(ivec2 c) { return texel_at(field, c)[channel]; }
float deviation_at(ivec2 c) { return mass_at(c) > 0.0 ? old_at(c) - equilibrium : 0.0; }

// The Laplacian is scaled by h^2 / 4, like the operator.
float laplacian_at(ivec2 c) {
    float own = old_at(c);
    vec4 neighbours = vec4(old_at(c - east), old_at(c + east), old_at(c - north), old_at(c + north));
    vec3 wall = diffusion_wall_at(c);
    return mass_at(c) > 0.0 ? 0.25 * (dot(face_weights_at(c), neighbours - own) + wall.y * (wall.z - own)) : 0.0;
}
