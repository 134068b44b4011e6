// A parallelogram in the box. `at` runs from 0 to 1 over it.
uniform vec3 corner, across, along;
out vec2 at;

void main() {
    at = quad_corner(gl_VertexID);
    vec3 offset = corner + at.x * across + at.y * along - eye;
    float depth = dot(offset, forward);
    vec2 projected = (vec2(dot(offset, right), dot(offset, up)) - image_plane.xy * depth) / image_plane.zw;
    gl_Position = vec4(2.0 * projected - depth, 0.0, depth);
}
