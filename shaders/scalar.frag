// One field, or the length of a vector of two, through a colour map.
uniform sampler2D first, second, colors;
uniform float is_vector;
uniform vec2 range;
in vec2 at;
out vec4 color;

void main() {
    float value = smooth_sample(first, at).r;
    if (is_vector > 0.0) value = length(vec2(value, smooth_sample(second, at).r));
    float t = clamp((value - range.x) / (range.y - range.x), 0.0, 1.0);
    float count = float(textureSize(colors, 0).x);
    vec3 mapped = texture(colors, vec2((0.5 + t * (count - 1.0)) / count, 0.5)).rgb;
    color = dithered(mapped, gl_FragCoord.xy);
}
