// Upsamples the shaded ink to the screen, adds its bloom and rays, and tone-maps it to sRGB.
uniform sampler2D light, glow, rays;
uniform float glow_amount, ray_amount;
uniform float white_ink;
uniform float hiding; // above 1, ink darkens what is behind it before it covers it
in vec2 at;
out vec4 color;

// The same curve as `ink_tone` in src/render/color_map.cpp, which draws the legend.
vec3 curve(vec3 ink) {
    return 1.0 - exp(-1.6 * ink * ink / (ink + 0.25));
}

void main() {
#ifdef EXTRAPOLATES
    vec2 from = backtrace(at);
#else
    vec2 from = at;
#endif
    vec4 lit = max(smooth_sample(light, from, false), 0.0);
    vec3 ink = lit.rgb;

    // Tone-mapping only the strongest channel keeps the hue but looks flat, and mapping each
    // channel desaturates. With a mix of the two, thick ink whitens while thin ink keeps its
    // colour.
    ink += 0.012 * largest(ink) * largest(ink);
    float peak = max(largest(ink), 1e-6);
    vec3 each = curve(ink);
    vec3 shown = min(mix(ink / peak * largest(each), each, 0.6) / curve(vec3(white_ink)), 1.0);
    vec3 halo = 0.11 * glow_amount * textureLod(glow, at, 0.0).rgb;
    if (ray_amount > 0.0) halo += 0.9 * ray_amount * textureLod(rays, at, 0.0).rgb;
    shown += (1.0 - shown) * (1.0 - exp(-halo));
    color = dithered(to_srgb(shown), gl_FragCoord.xy);
    if (opaque > 0.0) return;

    // Alpha comes from the unshaded ink. The bloom adds only the alpha that its colour needs.
    float cover = min(to_srgb(curve(vec3(lit.a))).r, 1.0);
    color.a = max(color.a, 1.0 - pow(max(1.0 - cover, 1e-6), hiding) + dither(gl_FragCoord.xy));
}
