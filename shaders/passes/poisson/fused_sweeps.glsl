// Several passes of sweep.glsl fused into one compute shader. A work group keeps a tile of x in
// shared memory, and each thread owns 2 x 2 of its cells. Every pass invalidates one more outer
// ring of the tile, so the tiles overlap by `passes` cells.
#include "ghost_cells.glsl"
#include "relaxation.glsl"
#include "stochastic_rounding.glsl"
const int side = 64;
layout(local_size_x = 32, local_size_y = 32) in;
layout(binding = 0) writeonly uniform image2D result;
uniform int passes, color;
uniform float omega, last_omega;
shared float tile[side * side];

// Even and odd columns are stored apart, so that adjacent threads use adjacent memory banks.
int slot(ivec2 t) {
    t = clamp(t, 0, side - 1);
    return t.y * side + (t.x & 1) * (side / 2) + (t.x >> 1);
}

// Stores the cell, and the ghost cells that derive from it.
void store_with_ghosts(ivec2 c, float value) {
    for (int j = -1; j < 2; ++j) {
        vec4 y_rule = j < 0 ? vec4(c.yy, 1.0, 0.0) : ghosts[2 + j];
        for (int i = -1; i < 2; ++i) {
            // Without max, a driver that unrolls the loop rejects the index -1.
            vec4 x_rule = i < 0 ? vec4(c.xx, 1.0, 0.0) : ghosts[max(i, 0)];
            if (ivec2(x_rule.y, y_rule.y) == c)
                imageStore(result, ivec2(x_rule.x, y_rule.x) + 1, vec4(x_rule.z * y_rule.z * value));
        }
    }
}

void main() {
    ivec2 origin = ivec2(gl_WorkGroupID.xy) * (side - 2 * passes) - passes;
    ivec2 block = 2 * ivec2(gl_LocalInvocationID.xy);
    ivec2 c[4];
    vec4 w[4];
    float own[4], rhs[4], inverse_diag[4], extra[4];
    for (int k = 0; k < 4; ++k) {
        ivec2 t = block + ivec2(k & 1, k >> 1);
        c[k] = wrap_or_clamp(origin + t, cells);
        own[k] = tile[slot(t)] = at(x, c[k]);
        rhs[k] = at(b, c[k]);
        w[k] = weights_of(c[k]);
        extra[k] = extra_diagonal(c[k]);
        bool on_wall = float(c[k].x) == ghosts[0].x || float(c[k].y) == ghosts[2].x;
        inverse_diag[k] = on_wall ? 0.0 : inverse_diagonal(c[k], w[k]);
    }
    vec4 signs = vec4(ghosts[0].z, ghosts[1].z, ghosts[2].z, ghosts[3].z);
    ivec4 ends = ivec4(0, cells.x - 1, 0, cells.y - 1) - periodic.xxyy * cells.xxyy;
    for (int pass = 0; pass < passes; ++pass) {
        barrier();
        for (int k = 0; k < 4; ++k) {
            if (!has_color(c[k], color < 0 ? color : (color + pass) & 1)) continue;
            ivec2 t = block + ivec2(k & 1, k >> 1);
            vec4 around = vec4(tile[slot(t - east)], tile[slot(t + east)], tile[slot(t - north)],
                               tile[slot(t + north)]);
            around = mix(around, signs * own[k], equal(c[k].xxyy, ends));
            own[k] += (pass == passes - 1 ? last_omega : omega) * inverse_diag[k] *
                      residual_of(rhs[k], w[k], extra[k], own[k], around.x, around.y, around.z, around.w);
        }
        barrier();
        for (int k = 0; k < 4; ++k) tile[slot(block + ivec2(k & 1, k >> 1))] = own[k];
    }
    for (int k = 0; k < 4; ++k) {
        ivec2 t = block + ivec2(k & 1, k >> 1);
        if (min(t.x, t.y) >= passes && max(t.x, t.y) < side - passes && origin + t == c[k])
            store_with_ghosts(c[k], round_to_storage(vec4(own[k]), c[k]).r);
    }
}
