// One channel of a field that multigrid is to diffuse. src/method/transport/diffusion_accuracy.h has the terms.
#include "links.glsl"
uniform sampler2D field;
uniform int channel;
uniform float equilibrium;
uniform sampler2D weights; // the operator's table, if masked is 1
uniform int masked;
uniform vec2 blend; // the weights of the pull and of the deviation

// Zero for a sample that is not an unknown.
float mass_at(ivec2 c) { return masked == 1 ? entry(weights, c).w : 1.0; }
float old_at(ivec2 c) { return entry(field, c)[channel]; }
float deviation_at(ivec2 c) { return mass_at(c) > 0.0 ? old_at(c) - equilibrium : 0.0; }

float pull_at(ivec2 c) {
    float own = old_at(c);
    vec4 around = vec4(old_at(c - east), old_at(c + east), old_at(c - north), old_at(c + north));
    vec3 near = wall_at(c);
    return mass_at(c) > 0.0 ? 0.25 * (dot(links_at(c), around - own) + near.y * (near.z - own)) : 0.0;
}
