// The light of the flames in linear RGB, as `flame_light` in src/render/flame_light.cpp gives it,
// and the haze of unburnt fuel. The fields are interpolated before they are mapped to light, which
// keeps the outline of a flame sharp.
uniform sampler2D fuel, temperature, dark_ink;
uniform sampler2D flame_colors;
uniform float ambient, per_temperature; // These map a temperature to a position in `flame_colors`.
uniform float exposure;
uniform vec3 haze_color;
in vec2 at;
out vec4 color;

void main() {
    float unburnt = clamp(smooth_sample(fuel, at, true).r, 0.0, 64.0);
    float position = clamp((smooth_sample(temperature, at, true).r - ambient) * per_temperature, 0.0, 1.0);
    float soot = 0.0;
#ifdef DARK_INK
    soot = clamp(sample_floats(dark_ink, at).r, 0.0, 64.0);
#endif
    float count = float(textureSize(flame_colors, 0).x);
    vec3 black_body = sample_floats(flame_colors, vec2((0.5 + position * (count - 1.0)) / count, 0.5)).rgb;
    float depth = 8.0 * unburnt + 0.5 * soot;
    // Thick soot hides the flame behind it.
    vec3 light = black_body * depth / (1.0 + depth) / (1.0 + 0.25 * soot * soot);
    light += haze_color * unburnt / (unburnt + 0.5) * max(1.0 - 5.0 * position, 0.0);
    color = vec4(min(exposure * light, 1e4), 1.0);
}
