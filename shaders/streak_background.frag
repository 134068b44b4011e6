// A faint glow of the speed, behind the streaks.
uniform sampler2D u, v, colors;
uniform float full_speed;
in vec2 at;
out vec4 color;

void main() {
    float speed = min(length(vec2(sample_floats(u, at).r, sample_floats(v, at).r)) / full_speed, 1.0);
    float strength = 0.08 * opaque + 0.42 * speed;
    color = dithered(mapped(colors, 0.55 * sqrt(speed)) * strength, gl_FragCoord.xy);
}
