// One explicit stage of diffusion, for any boundary conditions and solids:
//     next = base + last_weight (last - base) + number h^2 Laplacian(last) / mass
// The mass is the fluid fraction, raised in a small cut cell to keep the stage stable.
#include "cut_laplacian.glsl"
uniform sampler2D base, last;
uniform float last_weight, number, min_mass;

vec4 cell(ivec2 c) {
    vec4 w = face_weights_at(c);
    vec3 wall = diffusion_wall_at(c);
    Value own = value_at(last, c);
    Value laplacian = (w.x * (value_at(last, c - east) - own) + w.y * (value_at(last, c + east) - own)) +
                      (w.z * (value_at(last, c - north) - own) + w.w * (value_at(last, c + north) - own)) +
                      wall.y * (wall.z - own);
    float mass = max(wall.x, (wall.y + 2.0 * dot(w, vec4(1.0))) * min_mass);
    Value start = value_at(base, c);
    return to_texel(wall.x == 0.0 ? Value(wall.z) : lerp(start, own, last_weight) + number * laplacian / mass);
}
