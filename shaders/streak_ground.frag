// A faint glow of the speed, behind the streaks.
uniform sampler2D u, v, colors;
uniform float full_speed;
in vec2 at;
out vec4 color;

void main() {
    float share = min(length(vec2(texture(u, at).r, texture(v, at).r)) / full_speed, 1.0);
    color = dithered(mapped(colors, 0.55 * sqrt(share)) * (0.08 + 0.42 * share), gl_FragCoord.xy);
}
