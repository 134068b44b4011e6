// A disc with a smooth edge.
in vec2 offset;
in float size;
in vec4 fill;
out vec4 color;

void main() {
    color = fill * clamp(size + 0.5 - length(offset), 0.0, 1.0);
}
