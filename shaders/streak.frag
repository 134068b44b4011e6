// Light that falls off to nothing at the ribbon's edges, which smooths them.
in vec3 light;
in float across;
out vec4 color;

void main() {
    vec3 shown = light * (1.0 - abs(across));
    color = vec4(shown, largest(shown));
}
