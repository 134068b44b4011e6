// Maps a signed field, or the magnitude of a 2D vector field, through a colour map.
uniform sampler2D first, second, colors;
uniform float is_vector;
uniform float middle, range;
uniform float root;          // below 1, small values get more of the colours
uniform float contour_width; // pixels; 0 for no contours
in vec2 at;
out vec4 color;

// Eight contours per range, offset by half an interval so that a field of zero has none.
float contour(float relative) {
    float level = 8.0 * relative;
    float slope = max(length(vec2(dFdx(level), dFdy(level))), 1e-6);
    float gap = abs(fract(level) - 0.5) / slope;
    float uncrowded = 1.0 - smoothstep(0.15, 0.4, slope * contour_width);
    return clamp(0.5 * contour_width + 0.5 - gap, 0.0, 1.0) * uncrowded;
}

void main() {
    float value = smooth_sample(first, at, true).r;
    if (is_vector > 0.0) value = length(vec2(value, smooth_sample(second, at, true).r));
    float relative = clamp((value - middle) / range, -8.0, 8.0);
    if (root < 1.0) relative = sign(relative) * pow(max(abs(relative), 1e-20), root);
    vec3 shown = mapped(colors, is_vector > 0.0 ? relative : 0.5 + 0.5 * relative);
    shown *= min(opaque + 16.0 * abs(relative), 1.0); // not every map is black at zero
    if (contour_width > 0.0)
        shown = mix(shown, vec3(abs(relative) < 0.7 ? 1.0 : 0.0), 0.22 * contour(relative));
    color = dithered(shown, gl_FragCoord.xy);
}
