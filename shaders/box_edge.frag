// A pale line, a little over one point wide.
uniform float opacity;
in float from_line;
out vec4 color;

void main() {
    float cover = clamp(0.5 * scale + 0.7 - abs(from_line), 0.0, 1.0);
    color = vec4(0.62, 0.68, 0.82, 1.0) * opacity * cover;
}
