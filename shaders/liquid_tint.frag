// The ink in a liquid: its hue in linear RGB, premultiplied by how much of the water's own colour it
// hides.
uniform sampler2D red, green, blue, dark_ink, fraction;
uniform float exposure;
in vec2 at;
out vec4 color;

void main() {
    vec2 cell = 1.0 / vec2(textureSize(fraction, 0));
    vec4 ink = vec4(0.0);
    float liquid = 1e-3;
    for (int i = 0; i < 4; ++i) {
        vec2 position = at + (quad_corner(i) - 0.5) * cell * 0.7;
        ink.rgb += vec3(sample_floats(red, position).r, sample_floats(green, position).r,
                        sample_floats(blue, position).r);
#ifdef DARK_INK
        ink.a += sample_floats(dark_ink, position).r;
#endif
        liquid += sample_floats(fraction, position).r;
    }
    ink = clamp(ink * exposure / liquid, 0.0, 64.0);
    float amount = largest(ink.rgb) + ink.a;
    color = vec4(ink.rgb / max(amount, 1e-4), 1.0) * (1.0 - exp(-2.2 * amount));
}
