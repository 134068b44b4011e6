// A ribbon along one row of `points`, which thins and fades from its head to its tail.
uniform sampler2D points; // x and y as fractions of the box, the relative speed, the opacity
uniform sampler2D colors;
out vec3 light;
out float across; // from -1 to 1

vec4 point(int index) {
    index = clamp(index, 0, textureSize(points, 0).x - 1);
    vec4 stored = texelFetch(points, ivec2(index, gl_InstanceID), 0);
    return vec4(in_view(stored.xy), stored.zw);
}

void main() {
    int index = gl_VertexID >> 1;
    vec4 here = point(index);
    vec2 along = (point(index - 1).xy - point(index + 1).xy) * pixels;
    along /= max(length(along), 1e-3);
    float head = 1.0 - float(index) / float(textureSize(points, 0).x - 1);
    across = float(2 * (gl_VertexID & 1) - 1);
    light = mapped(colors, sqrt(here.z)) * here.w * (index == 0 ? 0.8 : 1.5 * head);
    vec2 offset = across * scale * (0.9 + 0.6 * head) * vec2(-along.y, along.x);
    gl_Position = vec4(2.0 * (here.xy + offset / pixels) - 1.0, 0.0, 1.0);
}
