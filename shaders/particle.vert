// A disc for each particle of a liquid: as a drop of spray, or with SPEEDS in its speed's colour.
uniform sampler2D particles; // x and y as fractions of the box, the relative speed, the foam
uniform sampler2D colors;
uniform float radius; // pixels
out vec2 offset;      // from the centre, in pixels
out float size;
out vec4 fill;

void main() {
    int columns = textureSize(particles, 0).x;
    vec4 own = texelFetch(particles, ivec2(gl_InstanceID % columns, gl_InstanceID / columns), 0);
#ifdef SPEEDS
    size = radius;
    fill = vec4(mapped(colors, 0.2 + 0.8 * own.z), 1.0);
#else
    // The surface hides the particles that are in it or just above it.
    vec4 around = textureLod(shape, own.xy, 0.0);
    float alone = (1.0 - smoothstep(0.12, 0.22, around.g)) * step(around.r, surface_level(around) + 0.05);
    size = radius * alone * (1.0 - 0.3 * own.w);
    vec3 water = mix(scattered(textureLod(tint, own.xy, 0.0), 1.0), foam_color, 0.2 + 0.6 * own.w);
    fill = vec4(to_srgb(water), 1.0) * 0.9 * min(3.0 * alone, 1.0);
#endif
    offset = (2.0 * quad_corner(gl_VertexID) - 1.0) * (size > 0.0 ? size + 0.5 : 0.0);
    gl_Position = vec4(2.0 * (in_view(own.xy) + offset / pixels) - 1.0, 0.0, 1.0);
}
