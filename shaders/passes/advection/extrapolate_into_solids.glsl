// Gives each cell in a moving body the value of the nearest fluid. In `sources`, xy is the coarse
// cell to copy, and zw says for each axis whether to copy only its low (0) or high (1) fine cells.
uniform sampler2D field, sources;

vec4 cell(ivec2 c) {
    ivec2 parent = parent_of(c);
    vec4 source = texel_at(sources, parent);
    vec2 within = mix(source.zw * float(refinement - 1), vec2(c - parent * refinement),
                      lessThan(source.zw, vec2(0.0)));
    return texel_at(field, source.x < 0.0 ? c : ivec2(source.xy) * refinement + ivec2(within));
}
