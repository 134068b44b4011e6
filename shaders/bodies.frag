// Draws bodies with a rim and a thin shadow, from their signed distance. The rim is
// centred on the surface, so a wall of zero thickness shows as a line.
uniform sampler2D distances; // one texel for each pixel
uniform float band; // the distance in pixels at a code of 1
uniform vec3 fill_color, rim_color;
in vec2 at;
out vec4 color;

void main() {
    float code = texture(distances, at).r;
    if (code == 1.0) discard;
    float signed_distance = (2.0 * code - 1.0) * band;
    float cover = clamp(0.7 * scale + 0.5 - signed_distance, 0.0, 1.0);
    float rim = clamp(signed_distance + 0.7 * scale + 0.5, 0.0, 1.0);
    float bevel = clamp(1.0 + signed_distance / band, 0.0, 1.0);
    vec3 fill = fill_color + 0.09 * bevel * bevel;
    float shadow = clamp(1.0 - signed_distance / band, 0.0, 1.0);
    color = vec4(cover * mix(fill, rim_color, rim), max(cover, 0.7 * shadow * shadow));
}
