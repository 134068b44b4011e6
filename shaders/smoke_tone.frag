// Tone-maps the ray-marched light, and adds its bloom and rays.
uniform sampler2D light, glow, rays;
uniform vec2 texel;
uniform float glow_amount, ray_amount;
in vec2 at;
out vec4 color;

void main() {
    vec4 lit = textureLod(light, at + 0.5 * texel, 0.0);
#ifdef DYE
    color = lit;
#else
    vec3 halo = 0.3 * glow_amount * textureLod(glow, at, 0.0).rgb;
#ifdef FIRE
    halo *= 0.3;
#endif
    if (ray_amount > 0.0) halo += 1.5 * ray_amount * textureLod(rays, at, 0.0).rgb;
    // The picture has no border, so the bloom must fade out before its edge.
    vec2 inside = smoothstep(0.0, 0.08, min(at, 1.0 - at));
    vec3 shown = dithered(toned(lit.rgb + halo * inside.x * inside.y), gl_FragCoord.xy).rgb;
    color = vec4(shown, max(min(largest(shown), 1.0), lit.a + dither(gl_FragCoord.xy)));
#endif
}
