// Several passes of sweep.glsl in one, for compute shaders. A group keeps a tile of x in shared
// memory, and each thread two by two of its cells. Every pass spoils one more ring of the tile, so
// the tiles overlap by as many.
#include "ghosts.glsl"
#include "relaxation.glsl"
#include "rounding.glsl"
const int side = 64;
layout(local_size_x = 32, local_size_y = 32) in;
layout(binding = 0) writeonly uniform image2D result;
uniform int passes, color;
uniform float share, last_share;
shared float tile[side * side];

// The even and the odd columns are kept apart, so that neighbouring threads use neighbouring banks.
int slot(ivec2 t) {
    t = clamp(t, 0, side - 1);
    return t.y * side + (t.x & 1) * (side / 2) + (t.x >> 1);
}

// The cell, and the ghosts that follow from it.
void put(ivec2 c, float value) {
    for (int j = -1; j < 2; ++j) {
        vec4 y_rule = j < 0 ? vec4(c.yy, 1.0, 0.0) : ghosts[2 + j];
        for (int i = -1; i < 2; ++i) {
            vec4 x_rule = i < 0 ? vec4(c.xx, 1.0, 0.0) : ghosts[max(i, 0)]; // Unrolled, -1 is refused.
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
    float own[4], right_side[4], size[4], sink[4];
    for (int k = 0; k < 4; ++k) {
        ivec2 t = block + ivec2(k & 1, k >> 1);
        c[k] = inside(origin + t, cells);
        own[k] = tile[slot(t)] = at(x, c[k]);
        right_side[k] = at(b, c[k]);
        w[k] = weights_of(c[k]);
        sink[k] = sink_of(c[k]);
        bool on_wall = float(c[k].x) == ghosts[0].x || float(c[k].y) == ghosts[2].x;
        size[k] = on_wall ? 0.0 : step_size(c[k], w[k]);
    }
    vec4 signs = vec4(ghosts[0].z, ghosts[1].z, ghosts[2].z, ghosts[3].z);
    ivec4 ends = ivec4(0, cells.x - 1, 0, cells.y - 1) - wraps.xxyy * cells.xxyy;
    for (int pass = 0; pass < passes; ++pass) {
        barrier();
        for (int k = 0; k < 4; ++k) {
            if (!has_color(c[k], color < 0 ? color : (color + pass) & 1)) continue;
            ivec2 t = block + ivec2(k & 1, k >> 1);
            vec4 around = vec4(tile[slot(t - east)], tile[slot(t + east)], tile[slot(t - north)],
                               tile[slot(t + north)]);
            around = mix(around, signs * own[k], equal(c[k].xxyy, ends));
            own[k] += (pass == passes - 1 ? last_share : share) * size[k] *
                      residual_of(right_side[k], w[k], sink[k], own[k], around.x, around.y, around.z, around.w);
        }
        barrier();
        for (int k = 0; k < 4; ++k) tile[slot(block + ivec2(k & 1, k >> 1))] = own[k];
    }
    for (int k = 0; k < 4; ++k) {
        ivec2 t = block + ivec2(k & 1, k >> 1);
        if (min(t.x, t.y) >= passes && max(t.x, t.y) < side - passes && origin + t == c[k])
            put(c[k], rounded(vec4(own[k]), c[k]).r);
    }
}
