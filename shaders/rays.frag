// A radial blur outward from the centre of the box. Two passes of 8 samples, with a short and a
// long stride, give 64 taps. `knee` is a soft threshold that suppresses dim light.
uniform sampler2D source;
uniform float stride; // from one sample to the next, as a fraction of the way to the centre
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
