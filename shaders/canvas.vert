// Covers the viewport. `at` runs from 0 to 1 over the box.
out vec2 at;

void main() {
    at = quad_corner(gl_VertexID);
    gl_Position = vec4(2.0 * at - 1.0, 0.0, 1.0);
}
