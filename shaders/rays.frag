// Smears light outward from the middle of the box. Two passes, one in long strides and one in short,
// weigh 64 samples. With a knee, dim light is held back.
uniform sampler2D source;
uniform float stride; // the share of the way to the middle from one sample to the next
uniform float knee;
in vec2 at;
out vec4 color;

void main() {
    vec3 sum = vec3(0.0);
    vec2 arm = at - 0.5;
    float weight = 1.0;
    for (int i = 0; i < 8; ++i) {
        vec3 light = textureLod(source, 0.5 + arm, 0.0).rgb;
        float peak = max(largest(light), 1e-6);
        sum += weight * light * min(peak, 3.0) / (peak + knee);
        arm *= 1.0 - stride;
        weight *= 1.0 - 2.5 * stride;
    }
    color = vec4(sum / 8.0, 1.0);
}
