// Light that falls off to nothing at the ribbon's edges, which smooths them.
in vec3 light;
in float across;
out vec4 color;

void main() {
    color = vec4(light * (1.0 - abs(across)), 1.0);
}
