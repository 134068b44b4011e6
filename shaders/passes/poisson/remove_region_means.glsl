// Subtracts from each connected region of fluid its entry in `means`, and sets solid cells to zero.
uniform sampler2D field, regions, means;

vec4 cell(ivec2 c) {
    int region = int(texelFetch(regions, c, 0).r);
    return to_texel(region < 0 ? 0.0 : at(field, c) - texelFetch(means, list_texel(max(region, 0)), 0).r);
}
