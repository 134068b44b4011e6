// Put before the shaders that look into a 3D box. The box starts at the origin and is 1 high.
uniform vec3 eye, forward, right, up;
uniform vec4 lens; // the picture's corner and size, at a distance of 1
uniform vec3 box;
uniform sampler3D smoke, gaps; // as in src/render/smoke.h
uniform float block, thickest;

// No part of it is zero, so it can be divided by.
vec3 ray_through(vec2 share) {
    vec2 seen = lens.xy + share * lens.zw;
    vec3 way = normalize(forward + seen.x * right + seen.y * up);
    return mix(way, vec3(1e-7), lessThan(abs(way), vec3(1e-7)));
}

// Where a ray enters and leaves a block. If it misses, it leaves first.
vec2 span_of(vec3 from, vec3 way, vec3 low, vec3 high) {
    vec3 a = (low - from) / way;
    vec3 b = (high - from) / way;
    return vec2(largest(min(a, b)), -largest(-max(a, b)));
}

// How far a ray goes from `from` before it comes near smoke, if that is less than `most`.
float clear_run(vec3 from, vec3 way, float most) {
    vec3 side = block * box / vec3(textureSize(smoke, 0));
    ivec3 last = textureSize(gaps, 0) - 1;
    vec3 pace = side / abs(way);
    float gone = 0.0;
    for (int i = 0; i < 512; ++i) {
        vec3 place = (from + gone * way) / side;
        float gap = 255.0 * texelFetch(gaps, clamp(ivec3(place), ivec3(0), last), 0).r;
        if (gap < 0.5 || gone >= most) break;
        vec3 left = mix(fract(place), 1.0 - fract(place), step(0.0, way)) + gap - 1.0;
        gone += 0.02 * side.y - largest(-left * pace);
    }
    return gone;
}

// The light that the smoke sends along a ray up to `far`, and the share of what is behind that it
// hides. Samples are `pace` cells apart, and `phase` shifts them along.
vec4 march(vec3 way, float far, float pace, float phase) {
    vec2 span = span_of(eye, way, vec3(0.0), box);
    span.y = min(span.y, far);
    span.x += clear_run(eye + span.x * way, way, span.y - span.x);
    if (span.x >= span.y) return vec4(0.0);
    span.y -= clear_run(eye + span.y * way, -way, span.y - span.x);

    float stride = pace / float(textureSize(smoke, 0).y);
    // Samples lie at the same distances wherever the smoke begins, so that it does not shimmer.
    float t = (floor(span.x / stride - phase) + phase) * stride;
    vec3 light = vec3(0.0);
    float clear = 1.0;
    for (; t < span.y && clear > 0.01; t += stride) {
        float part = min(t + stride, span.y) - max(t, span.x);
        vec4 cell = textureLod(smoke, (eye + (t + 0.5 * stride) * way) / box, 0.0);
        cell *= cell;
        float depth = cell.a * thickest * pace * max(part, 0.0) / stride;
        float hidden = clear - clear / (1.0 + depth * (1.0 + 0.5 * depth));
        light += hidden * cell.rgb / max(cell.a, 1e-5);
        clear -= hidden;
    }
    return vec4(light, 1.0 - clear);
}

// From light to sRGB. The brightest colours pale a little, as on film.
vec3 toned(vec3 light) {
    light += 0.05 * largest(light) * largest(light);
    return to_srgb(1.0 - exp(-2.3 * light * (light + 0.025) / (light + 0.16)));
}
