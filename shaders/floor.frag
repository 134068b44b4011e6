// The floor of a 3D box: tiles, with the shadows of the smoke and the bodies, and the firelight.
uniform sampler2D light;
uniform vec3 tiles; // their colour
in vec2 at;
out vec4 color;

void main() {
    vec2 tile = at * max(round(8.0 * box.xz), 1.0);
    vec2 width = fwidth(tile);
    vec2 joint = clamp(0.5 * scale + 0.5 - abs(fract(tile + 0.5) - 0.5) / width, 0.0, 1.0) *
                 (1.0 - smoothstep(0.1, 0.4, width));
    vec2 rim = clamp(min(at, 1.0 - at) / fwidth(at), 0.0, 1.0);
    vec2 away = at - 0.5;
    float contrast = 1.0 - 0.75 * step(0.5, tiles.g); // Pale tiles need less of it.
    float lit = (0.3 + 0.7 * textureLod(light, at, 0.0).r) * (1.0 - 0.7 * contrast * dot(away, away));
    vec3 slate = tiles * lit * (1.0 + 0.22 * contrast * max(joint.x, joint.y));
#ifdef FIRE
    vec3 cast_light = 0.06 * firelight(vec3(at.x, 0.0, at.y) * box) * (1.0 + 0.5 * max(joint.x, joint.y));
    slate = to_srgb(pow(slate, vec3(2.2)) + cast_light);
#endif
    color = vec4(dithered(slate, gl_FragCoord.xy).rgb, 1.0) * rim.x * rim.y;
}
