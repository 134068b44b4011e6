// A strip around each edge of a 3D box.
uniform vec4 lines[12]; // both ends, as fractions of the picture
out float from_line;    // in pixels

void main() {
    vec2 corner = quad_corner(gl_VertexID);
    vec4 line = lines[gl_InstanceID];
    vec2 along = (line.zw - line.xy) * pixels;
    from_line = (2.0 * corner.y - 1.0) * (0.5 * scale + 1.0);
    vec2 across = vec2(-along.y, along.x) / max(length(along), 1e-6);
    vec2 position = mix(line.xy, line.zw, corner.x) + from_line * across / pixels;
    gl_Position = vec4(2.0 * position - 1.0, 0.0, 1.0);
}
