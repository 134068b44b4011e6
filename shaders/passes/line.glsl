// Gives each cell in a moving body what the nearest fluid holds. The table has the cell that it
// copies, and for each axis whether it takes all from that one's low (0) or high (1) side.
uniform sampler2D field, lining;

vec4 cell(ivec2 c) {
    ivec2 home = divided(c, ivec2(scale));
    vec4 source = entry(lining, home);
    vec2 within = mix(source.zw * float(scale - 1), vec2(c - home * scale), lessThan(source.zw, vec2(0.0)));
    return entry(field, source.x < 0.0 ? c : ivec2(source.xy) * scale + ivec2(within));
}
