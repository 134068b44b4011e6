// Shades the ink in linear RGB, with a texel for each ink cell. With `relief`, the amount of ink is
// a height field that is lit from the upper left. Alpha is the amount of ink before shading. With
// dark ink it is the shaded light's strongest channel plus that ink, so that their ratio is known.
uniform sampler2D red, green, blue, dark_ink;
uniform vec2 periodic; // 1 along an axis that wraps
uniform float exposure;
uniform float relief;
out vec4 color;

// Even soot reflects some light, which is what shows it on black.
const vec3 dark_albedo = vec3(0.03, 0.031, 0.034);

// The ink's light, and its dark part.
vec4 ink(ivec2 cell) {
    ivec2 size = textureSize(red, 0);
    ivec2 inside = clamp(cell, ivec2(0), size - 1);
    cell = inside + ivec2(periodic) * (inside - cell) * (size - 1); // at most one cell outside
    vec4 amount = vec4(texelFetch(red, cell, 0).r, texelFetch(green, cell, 0).r,
                       texelFetch(blue, cell, 0).r, 0.0);
#ifdef DARK_INK
    amount.a = texelFetch(dark_ink, cell, 0).r;
#endif
    return clamp(amount * exposure, 0.0, 64.0);
}

float height(ivec2 cell) {
    float amount = length(ink(cell));
    return sqrt(amount / (amount + 1.0) + 0.002);
}

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);
    vec4 own = ink(cell);
    vec3 light = own.rgb;
    float dark_shade = 1.0;
    if (relief > 0.0) {
        ivec2 size = textureSize(red, 0);
        vec2 slope = vec2(height(cell + ivec2(1, 0)) - height(cell - ivec2(1, 0)),
                          height(cell + ivec2(0, 1)) - height(cell - ivec2(0, 1)));
        vec3 normal = normalize(vec3(-0.022 * float(min(size.x, size.y)) * slope, 1.0));
        const vec3 lamp = normalize(vec3(-0.45, 0.55, 0.7));
        float diffuse = max(dot(normal, lamp), 0.0) / lamp.z;
        float gloss = pow(max(dot(normal, normalize(lamp + vec3(0.0, 0.0, 1.0))), 0.0), 48.0);
        light = light * (0.3 + 0.7 * diffuse) + 0.3 * gloss * mix(light, vec3(largest(light)), 0.4);
        dark_shade = 0.3 + 0.7 * diffuse * diffuse + gloss;
    }
#ifdef DARK_INK
    color = vec4(light + dark_albedo * dark_shade * own.a, largest(light) + own.a);
#else
    color = vec4(light, largest(own.rgb));
#endif
}
