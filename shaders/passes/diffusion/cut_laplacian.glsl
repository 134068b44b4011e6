// The weights of the Laplacian among solids:
//     h^2 Laplacian q = sum of face weight * (neighbour - q) + wall weight * (body velocity - q)
#include "walls.glsl"
uniform sampler2D face_weights; // For each velocity cell: left, right, bottom and top.
uniform int no_slip;            // 1 for the velocity (Dirichlet), and 0 for a scalar (Neumann).

vec4 face_weights_at(ivec2 c) {
#if SOLIDS
    ivec2 parent = parent_of(c);
    ivec2 within = c - parent * refinement;
    return mix(vec4(1.0), texel_at(face_weights, parent), equal(within.xxyy, ivec2(0, refinement - 1).xyxy));
#else
    return vec4(1.0);
#endif
}

vec3 diffusion_wall_at(ivec2 c) { return no_slip == 1 ? wall_at(c) : vec3(1.0, 0.0, 0.0); }
