// Prefixed to the shaders that draw a 3D box. The box starts at the origin, and its height is 1.
uniform vec3 eye, forward, right, up;
uniform vec4 image_plane; // its corner and size, at a distance of 1 from the eye
uniform vec3 box;
uniform sampler3D smoke, gaps; // Smoke::texels and Smoke::gaps
uniform float block, max_optical_depth;
uniform sampler3D flames, irradiance; // Flames::texels and Flames::irradiance
uniform float flame_gain, max_irradiance;
uniform float scattering; // 0 leaves out all light but the flames' own
uniform float blue_in_middle_band;

// The light that the flames cast on a point of the box.
vec3 firelight(vec3 position) {
#ifdef FIRE
    vec3 root = textureLod(irradiance, position / box, 0.0).rgb;
    return max_irradiance * root * root;
#else
    return vec3(0.0);
#endif
}

// The direction through a point of the picture. No component is zero, so it can be divided by.
vec3 ray_through(vec2 point) {
    vec2 seen = image_plane.xy + point * image_plane.zw;
    vec3 direction = normalize(forward + seen.x * right + seen.y * up);
    return mix(direction, vec3(1e-7), lessThan(abs(direction), vec3(1e-7)));
}

// The distances at which a ray enters and leaves a box. If it misses, x is greater than y.
vec2 ray_box(vec3 from, vec3 direction, vec3 low, vec3 high) {
    vec3 a = (low - from) / direction;
    vec3 b = (high - from) / direction;
    return vec2(largest(min(a, b)), -largest(-max(a, b)));
}

// Empty-space skipping: how far a ray goes before it comes near smoke, up to about `limit`.
float skip_empty(vec3 from, vec3 direction, float limit) {
    vec3 side = block * box / vec3(textureSize(smoke, 0));
    ivec3 last = textureSize(gaps, 0) - 1;
    vec3 per_block = side / abs(direction);
    float travelled = 0.0;
    for (int i = 0; i < 512; ++i) {
        vec3 position = (from + travelled * direction) / side;
        float gap = 255.0 * texelFetch(gaps, clamp(ivec3(position), ivec3(0), last), 0).r;
        if (gap < 0.5 || travelled >= limit) break;
        vec3 left = mix(fract(position), 1.0 - fract(position), step(0.0, direction)) + gap - 1.0;
        travelled += 0.02 * side.y - largest(-left * per_block);
    }
    return travelled;
}

// Marches a ray through the smoke, up to `max_distance`, and returns its light and opacity. Samples
// are `step_size` cells apart, and `phase` offsets them by a fraction of that. For dye, the result is
// already a screen colour.
vec4 march(vec3 direction, float max_distance, float step_size, float phase) {
    vec2 span = ray_box(eye, direction, vec3(0.0), box);
    span.y = min(span.y, max_distance);
    span.x += skip_empty(eye + span.x * direction, direction, span.y - span.x);
    if (span.x >= span.y) return vec4(0.0);
    span.y -= skip_empty(eye + span.y * direction, -direction, span.y - span.x);

    float stride = step_size / float(textureSize(smoke, 0).y);
    // Samples lie at the same distances wherever the smoke begins, so that it does not shimmer.
    float t = (floor(span.x / stride - phase) + phase) * stride;
    vec3 light = vec3(0.0);
    vec3 depths = vec3(0.0);
    float transmittance = 1.0;
    for (; t < span.y && transmittance > 0.01; t += stride) {
        float part = max(min(t + stride, span.y) - max(t, span.x), 0.0);
        vec3 position = eye + (t + 0.5 * stride) * direction;
        vec4 cell = textureLod(smoke, position / box, 0.0);
        cell *= cell;
        float cells = max_optical_depth * step_size * part / stride;
#ifdef DYE
        depths += cells * cell.rgb;
        // Only the flames need it. Black dye is twice as opaque as the same soot is with glow.
        float depth = -0.45 * cells * largest(-cell.rgb);
#else
        float depth = cells * cell.a;
#endif
        float absorbed = transmittance - transmittance / (1.0 + depth * (1.0 + 0.5 * depth));
#ifndef DYE
        vec3 scattered = cell.rgb / max(cell.a, 1e-5);
        light += scattering * absorbed * (scattered + (0.05 + 0.3 * scattered) * firelight(position));
#endif
#ifdef FIRE
        vec3 flame = textureLod(flames, position / box, 0.0).rgb;
        light += (transmittance - 0.5 * absorbed) * part * flame_gain * flame * flame;
#endif
        transmittance -= absorbed;
    }
#ifdef DYE
    return dye_layer(to_srgb(transmitted(depths, blue_in_middle_band)), 2.3 * light);
#else
    return vec4(light, 1.0 - transmittance);
#endif
}

// Tone-maps linear light to sRGB. The brightest colours desaturate a little, as on film. Flames
// are bright enough to do that by themselves.
vec3 toned(vec3 light) {
#ifndef FIRE
    light += 0.05 * largest(light) * largest(light);
#endif
    return to_srgb(exposed(2.3 * light * (light + 0.025) / (light + 0.16)));
}
