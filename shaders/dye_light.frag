// The screen colour of white paper behind the dye, with a texel for each ink cell.
uniform sampler2D red, green, blue; // the absorbances
uniform float exposure, blue_in_middle_band;
out vec4 color;

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);
    vec3 depths =
        vec3(texelFetch(red, cell, 0).r, texelFetch(green, cell, 0).r, texelFetch(blue, cell, 0).r);
    color = vec4(to_srgb(transmitted(exposure * depths, blue_in_middle_band)), 1.0);
}
