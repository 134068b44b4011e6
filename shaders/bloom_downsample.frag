// Averages the source down to a smaller level. `knee` is a soft threshold that suppresses dim
// light.
uniform sampler2D source;
uniform vec2 texel; // of the smaller level
uniform float knee;
in vec2 at;
out vec4 color;

void main() {
    vec3 sum = vec3(0.0);
    for (int corner = 0; corner < 4; ++corner)
        sum += texture(source, at + 0.75 * texel * (quad_corner(corner) - 0.5)).rgb;
    vec3 mean = 0.25 * sum;
    float peak = max(largest(mean), 1e-6);
    color = vec4(mean * min(peak, 3.0) / (peak + knee), 1.0);
}
