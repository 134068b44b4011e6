// Covers the viewport. `at` runs from 0 to 1 over the box.
out vec2 at;

void main() {
    vec2 corner = quad_corner(gl_VertexID);
    at = view_corner + corner * view_size;
    gl_Position = vec4(2.0 * corner - 1.0, 0.0, 1.0);
}
