// Filters the lit ink up to the screen, adds its glow and maps the light to sRGB.
uniform sampler2D light, glow, u, v;
uniform float glow_amount;
uniform vec2 lead; // seconds over the box's size
uniform float white_ink;
in vec2 at;
out vec4 color;

// The same curve as `ink_tone` in src/render/color_map.cpp, which draws the legend.
float curve(float ink) {
    return 1.0 - exp(-2.0 * ink * ink / (ink + 0.15));
}

vec3 to_srgb(vec3 c) {
    return mix(12.92 * c, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c));
}

void main() {
    vec2 from = at - lead * vec2(texture(u, at).r, texture(v, at).r);
    vec3 ink = max(smooth_sample(light, from).rgb, 0.0);
    ink += 0.07 * glow_amount * texture(glow, at).rgb;

    // The curve acts on the strongest channel, so the hue holds. Only very thick ink burns white.
    float peak = max(largest(ink), 1e-6);
    vec3 hue = mix(ink / peak, vec3(1.0), peak * peak / (peak * peak + 30.0));
    color = dithered(to_srgb(hue * min(curve(peak) / curve(white_ink), 1.0)), gl_FragCoord.xy);
}
