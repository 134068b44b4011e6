// Takes a mean from each region of the fluid, and makes the solids zero.
uniform sampler2D field, regions, means;

vec4 cell(ivec2 c) {
    int region = int(texelFetch(regions, c, 0).r);
    return stored(region < 0 ? 0.0 : at(field, c) - texelFetch(means, in_list(max(region, 0)), 0).r);
}
