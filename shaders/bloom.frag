// Blurs one level of the bloom's pyramid into the next smaller or larger one, with four taps.
uniform sampler2D source, more_light;
uniform vec2 spread; // the distance between the taps
uniform bool downsamples;
uniform float knee; // a soft threshold that suppresses dim light
in vec2 at;
out vec4 color;

void main() {
    vec3 sum = vec3(0.0);
    for (int corner = 0; corner < 4; ++corner) {
        vec2 tap = at + spread * (quad_corner(corner) - 0.5);
        sum += texture(source, tap).rgb;
#ifdef ADDS
        sum += texture(more_light, tap).rgb;
#endif
    }
    vec3 mean = 0.25 * sum;
    float peak = max(largest(mean), 1e-6);
    color = vec4(downsamples ? mean * min(peak, 3.0) / (peak + knee) : mean, 1.0);
}
