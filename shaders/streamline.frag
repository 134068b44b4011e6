// A white line with a dark rim, so that it shows on every colour.
in float across, half_width, opacity;
out vec4 color;

void main() {
    float gap = abs(across) - half_width;
    float line = clamp(0.5 - gap * scale, 0.0, 1.0);
    float rim = 0.35 * clamp(1.0 - gap / 1.2, 0.0, 1.0);
    color = vec4(vec3(line), max(line, rim)) * 0.72 * opacity;
}
