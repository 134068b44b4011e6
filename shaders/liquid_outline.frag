// Covers a view outside the liquid, and draws the surface as a line.
uniform sampler2D density;
uniform float hides; // 0 to draw only the line
in vec2 at;
out vec4 color;

void main() {
    float excess = min(smooth_sample(density, at, true).r, 1.0) - 0.5;
    float inside = excess / max(length(vec2(dFdx(excess), dFdy(excess))), 1e-5);
    float line = 0.6 * clamp(0.5 * scale + 0.5 - abs(inside), 0.0, 1.0);
    float empty = hides * clamp(0.5 - inside, 0.0, 1.0);
    color = vec4(vec3(0.75, 0.85, 0.95), 1.0) * line + (1.0 - line) * empty * vec4(0.1, 0.11, 0.13, 1.0);
}
