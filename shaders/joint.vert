// One quad for each `JointSegment`. All the segments are drawn twice: first their dark outlines,
// and then their colours.
uniform sampler2D segments; // two texels each: the ends, and the colour and the radius
uniform int count;
out vec2 local; // in pixels from the segment's middle, x along it
flat out vec2 half_size; // half the length, and the radius
flat out vec4 tint;

void main() {
    int columns = textureSize(segments, 0).x;
    int index = 2 * (gl_InstanceID % count);
    ivec2 texel = ivec2(index % columns, index / columns);
    vec4 ends = texelFetch(segments, texel, 0);
    vec4 style = texelFetch(segments, texel + ivec2(1, 0), 0);
    vec2 from = in_view(ends.xy) * pixels;
    vec2 to = in_view(ends.zw) * pixels;
    bool is_outline = gl_InstanceID < count;
    tint = is_outline ? vec4(0.0, 0.0, 0.0, 0.7) : vec4(style.rgb, 1.0);
    half_size = vec2(distance(from, to) / 2.0, scale * (style.a + (is_outline ? 1.0 : 0.0)));
    vec2 along = half_size.x > 1e-3 ? normalize(to - from) : vec2(1.0, 0.0);
    local = (2.0 * quad_corner(gl_VertexID) - 1.0) * (vec2(half_size.x, 0.0) + half_size.y + 1.0);
    vec2 position = (from + to) / 2.0 + local.x * along + local.y * vec2(-along.y, along.x);
    gl_Position = vec4(2.0 * position / pixels - 1.0, 0.0, 1.0);
}
