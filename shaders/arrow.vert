// One quad for each arrow of a regular grid, rotated along the velocity there.
uniform sampler2D u, v;
uniform vec2 count;  // arrows along x and y
uniform float full_speed;
out vec2 local; // in points from the arrow's centre, x along it
flat out float strength; // the speed over full_speed

void main() {
    int columns = int(count.x);
    vec2 at = (vec2(gl_InstanceID % columns, gl_InstanceID / columns) + 0.5) / count;
    vec2 position = view_corner + at * view_size;
    vec2 flow = vec2(sample_floats(u, position).r, sample_floats(v, position).r) / full_speed;
    strength = min(length(flow), 1.0);
    vec2 along = strength > 1e-6 ? normalize(flow) : vec2(0.0);
    local = (2.0 * quad_corner(gl_VertexID) - 1.0) * vec2(14.0, 7.0);
    vec2 offset = scale * (local.x * along + local.y * vec2(-along.y, along.x));
    gl_Position = vec4(2.0 * (at + offset / pixels) - 1.0, 0.0, 1.0);
}
