// Upsamples the shaded ink to the screen, adds its flames, bloom and rays, and tone-maps it to sRGB.
uniform sampler2D light, flames, glow, rays;
uniform float ink_amount, glow_amount, ray_amount;
uniform float white_ink;
in vec2 at;
out vec4 color;

// The same curve as `ink_tone` in src/render/color_map.cpp, which draws the legend.
vec3 toe(vec3 ink) {
    return 1.6 * ink * ink / (ink + 0.25);
}

// Tone-mapping only the strongest channel keeps the hue but looks flat, and mapping each channel
// desaturates. With a mix of the two, thick ink whitens while thin ink keeps its colour.
vec3 toned(vec3 ink, bool may_pass_white) {
    ink += 0.012 * largest(ink) * largest(ink);
    float peak = max(largest(ink), 1e-6);
    vec3 each = may_pass_white ? toe(ink) : 1.0 - exp(-toe(ink));
    vec3 shown = mix(ink / peak * largest(each), each, 0.6) / (1.0 - exp(-toe(vec3(white_ink))));
    return may_pass_white ? shown : min(shown, 1.0);
}

void main() {
#ifdef EXTRAPOLATES
    vec2 from = backtrace(at);
#else
    vec2 from = at;
#endif
    vec4 lit = max(smooth_sample(light, from, false), 0.0);
    vec3 added = vec3(0.0);
#ifdef FIRE
    added = textureLod(flames, from, 0.0).rgb;
#endif
#ifdef DYE
    color = dye_layer(clamp(lit.rgb + dither(gl_FragCoord.xy), 0.0, 1.0), added);
#else
    lit *= ink_amount;
#ifdef DARK_INK
    // The light is dimmed to its share of the ink. The little light of nearly black ink is first
    // raised out of the curve's toe, where it would vanish.
    float share = clamp(largest(lit.rgb) / max(lit.a, 1e-5), 1e-3, 1.0);
    float gain = clamp(1.0 / max(largest(lit.rgb), 1e-5), 1.0, 1.0 / share);
    vec3 shown = share * toned(gain * lit.rgb, high_range && share > 0.5);
    lit.a *= 2.5 - 1.5 * share; // Dark ink hides what is behind it sooner.
#else
    vec3 shown = toned(lit.rgb, high_range);
#endif
    float cover = to_srgb(1.0 - exp(-toe(vec3(lit.a)))).r;
    vec3 halo = 0.11 * glow_amount * textureLod(glow, at, 0.0).rgb;
#ifdef FIRE
    halo *= 0.45 + 0.9 * cover; // The flames light the smoke more than the clear air.
#elif defined(DARK_INK)
    halo *= mix(1.0, share, min(cover, 1.0));
#endif
    if (ray_amount > 0.0) halo += 0.9 * ray_amount * textureLod(rays, at, 0.0).rgb;
    shown += (high_range ? vec3(1.0) : 1.0 - shown) * exposed(added + halo);
    color = dithered(to_srgb(shown), gl_FragCoord.xy);
    // Alpha comes from the amount of ink. Other light adds only the alpha that its colour needs.
    color.a = max(color.a, min(cover, 1.0) + dither(gl_FragCoord.xy));
#endif
}
