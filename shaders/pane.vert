// A parallelogram in the box. `at` runs from 0 to 1 over it.
uniform vec3 corner, across, along;
out vec2 at;

void main() {
    at = quad_corner(gl_VertexID);
    vec3 way = corner + at.x * across + at.y * along - eye;
    float depth = dot(way, forward);
    vec2 share = (vec2(dot(way, right), dot(way, up)) - lens.xy * depth) / lens.zw;
    gl_Position = vec4(2.0 * share - depth, 0.0, depth);
}
