// One ribbon through all of `Streamlines::points`.
uniform sampler2D points; // cut into the rows of a texture
uniform float count;
uniform vec2 size; // of the viewport, in points
out float across;  // points from the middle
out float half_width;
out float opacity;

vec4 point(int index) {
    int columns = textureSize(points, 0).x;
    index = clamp(index, 0, int(count) - 1);
    return texelFetch(points, ivec2(index % columns, index / columns), 0);
}

void main() {
    int index = gl_VertexID >> 1;
    vec4 here = point(index);
    vec2 along = point(index + 1).xy - point(index - 1).xy;
    along /= max(length(along), 1e-3);
    half_width = here.z;
    opacity = here.w;
    across = float(2 * (gl_VertexID & 1) - 1) * (here.z > 0.0 ? here.z + 1.2 : 0.0);
    gl_Position = vec4(2.0 * (here.xy + across * vec2(-along.y, along.x)) / size - 1.0, 0.0, 1.0);
}
