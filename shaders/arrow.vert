// One square for each arrow of a lattice, turned along the flow there.
uniform sampler2D u, v;
uniform vec2 count;  // arrows along x and y
uniform vec2 pixels; // of the viewport
uniform float scale; // pixels in a point
uniform float full_speed;
out vec2 place; // in points from the arrow's centre, x along it
flat out float share; // of the full speed

void main() {
    int columns = int(count.x);
    vec2 at = (vec2(gl_InstanceID % columns, gl_InstanceID / columns) + 0.5) / count;
    vec2 spot = view_corner + at * view_size;
    vec2 flow = vec2(textureLod(u, spot, 0.0).r, textureLod(v, spot, 0.0).r) / full_speed;
    share = min(length(flow), 1.0);
    vec2 along = share > 1e-6 ? normalize(flow) : vec2(0.0);
    place = (2.0 * quad_corner(gl_VertexID) - 1.0) * vec2(14.0, 7.0);
    vec2 offset = scale * (place.x * along + place.y * vec2(-along.y, along.x));
    gl_Position = vec4(2.0 * (at + offset / pixels) - 1.0, 0.0, 1.0);
}
