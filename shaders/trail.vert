// A ribbon from a tracer back through its earlier positions.
uniform sampler2D trails; // as `Tracers::trails`, cut into the rows of a texture
uniform float count, points, newest, phase;
uniform vec2 periodic; // 1 along an axis that wraps
uniform float width;   // pixels
uniform float brightness;
uniform sampler2D density; // of a liquid, outside which nothing drifts
out vec3 light;
out float across; // from -1 to 1

vec2 stored(int row) {
    ivec2 size = textureSize(trails, 0);
    int first = row * (size.y / int(points));
    return texelFetch(trails, ivec2(gl_InstanceID % size.x, first + gl_InstanceID / size.x), 0).xy;
}

// A point of the trail, in pixels. A trail is not wrapped at a periodic boundary.
vec2 point(int index, vec2 head) {
    int ring = int(points) - 1;
    vec2 position = index <= 0 ? head : stored(1 + (int(newest) + min(index, ring) - 1) % ring);
    return in_view(position - periodic * round(position - head)) * pixels;
}

void main() {
    // The first pair of vertices lies just ahead of the tracer, so that one at rest is a dot.
    int index = (gl_VertexID >> 1) - 1;
    vec2 head = stored(0);
    vec2 along = point(index - 1, head) - point(max(index, 0) + 2, head);
    along = length(along) > 1e-3 ? normalize(along) : vec2(1.0, 0.0);
    float age = fract(phase - float(gl_InstanceID) / count);
    float fade = min(40.0 * min(age, 1.0 - age), 1.0);
#ifdef LIQUID
    fade *= step(0.5, sample_floats(density, head).r);
#endif
    float lead = 1.0 - float(max(index, 0)) / (points - 1.0); // 1 at the head, 0 at the tail
    float variation = fract(float(gl_InstanceID & 1023) * 0.618034);
    across = float(2 * (gl_VertexID & 1) - 1);
    light = mix(vec3(0.35, 0.62, 1.0), vec3(1.0, 0.97, 0.9), lead * lead) * lead * fade *
            brightness * (0.45 + 0.55 * variation);
    vec2 position = point(index, head) + (index < 0 ? width : -0.4 * width) * along +
                 across * width * (0.7 + 0.3 * lead) * vec2(-along.y, along.x);
    gl_Position = vec4(2.0 * position / pixels - 1.0, 0.0, 1.0);
}
