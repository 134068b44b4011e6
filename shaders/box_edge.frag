// A pale line, a little over one point wide.
uniform float scale;
uniform float opacity;
in float aside;
out vec4 color;

void main() {
    color = vec4(0.62, 0.68, 0.82, 1.0) * opacity * clamp(0.5 * scale + 0.7 - abs(aside), 0.0, 1.0);
}
