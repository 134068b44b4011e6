// The floor of a 3D box: slate tiles, with the shadows of the smoke and the bodies.
uniform sampler2D light;
in vec2 at;
out vec4 color;

void main() {
    vec2 tile = at * max(round(8.0 * box.xz), 1.0);
    vec2 width = fwidth(tile);
    vec2 joint = clamp(0.5 * scale + 0.5 - abs(fract(tile + 0.5) - 0.5) / width, 0.0, 1.0) *
                 (1.0 - smoothstep(0.1, 0.4, width));
    vec2 rim = clamp(min(at, 1.0 - at) / fwidth(at), 0.0, 1.0);
    vec2 away = at - 0.5;
    float lit = (0.3 + 0.7 * textureLod(light, at, 0.0).r) * (1.0 - 0.7 * dot(away, away));
    vec3 slate = vec3(0.15, 0.165, 0.215) * lit * (1.0 + 0.22 * max(joint.x, joint.y));
    color = vec4(dithered(slate, gl_FragCoord.xy).rgb, 1.0) * rim.x * rim.y;
}
