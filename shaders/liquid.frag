// Draws a liquid over its background. The liquid darkens with depth, bends the view of what is behind
// it, and has a lit rim and foam.
uniform sampler2D picture; // top row first
uniform sampler2D u, v;
uniform vec2 lead;  // the time since the last step, over the box's size
uniform vec2 seen;  // the visible fractions of the picture's width and height
uniform vec4 paper; // with an alpha of 0, the background is a tiled wall
uniform float aspect; // the box's width over its height
uniform float relief;
in vec2 at;
out vec4 color;

vec3 from_srgb(vec3 c) {
    return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c));
}

vec3 background(vec2 position, float line_width) {
#ifdef PICTURE
    return from_srgb(textureLod(picture, 0.5 + (position - 0.5) * vec2(seen.x, -seen.y), 0.0).rgb);
#else
    vec2 to_joint = abs(fract(position * vec2(aspect, 1.0) * 10.0) - 0.5);
    float joint = smoothstep(0.5 - 1.6 * line_width, 0.5, max(to_joint.x, to_joint.y));
    vec3 wall = mix(vec3(0.004, 0.0055, 0.009), vec3(0.012, 0.016, 0.026), position.y);
    return mix(wall + joint * vec3(0.012, 0.016, 0.023), from_srgb(paper.rgb), paper.a);
#endif
}

// Bubbles: a value from 0 to 1 that varies over about a unit.
float speckle(vec2 p) {
    vec2 corner = floor(p);
    vec2 f = smoothstep(0.0, 1.0, p - corner);
    vec4 x = corner.x + vec4(0.0, 1.0, 0.0, 1.0);
    vec4 y = corner.y + vec4(0.0, 0.0, 1.0, 1.0);
    vec4 n = fract(x * 0.7548777 + y * 0.5698403);
    n = fract(n * n * 53.0);
    return mix(mix(n.x, n.y, f.x), mix(n.z, n.w, f.x), f.y);
}

void main() {
    vec2 from = at - lead * vec2(sample_floats(u, at).r, sample_floats(v, at).r);
    vec4 here = smooth_sample(shape, from, false);
    float excess = here.r - surface_level(here);
    float per_pixel = max(length(vec2(dFdx(excess), dFdy(excess))), 1e-5);
    float cover = clamp(0.5 + excess / per_pixel, 0.0, 1.0);
    float line_width = 10.0 * scale * view_size.y / pixels.y;
    vec3 dry = background(at, line_width);
    if (cover == 0.0) {
        color = opaque * vec4(to_srgb(dry) + dither(gl_FragCoord.xy), 1.0);
        return;
    }

    vec2 cell = 1.0 / vec2(textureSize(shape, 0));
    vec4 across = textureLod(shape, from + vec2(cell.x, 0.0), 0.0) - textureLod(shape, from - vec2(cell.x, 0.0), 0.0);
    vec4 upward = textureLod(shape, from + vec2(0.0, cell.y), 0.0) - textureLod(shape, from - vec2(0.0, cell.y), 0.0);
    vec2 inward = vec2(across.g, upward.g) * (1.0 - smoothstep(0.8, 0.95, here.g));
    float light = exp(-4.5 * max(here.a, 0.0));
    vec4 ink = textureLod(tint, from, 0.0);

    // Behind the liquid, things look larger, and they shift where its surface curves or slopes.
    vec2 aside = vec2(0.06 / aspect, 0.0);
    float slope = (textureLod(shape, from + aside, 0.0).a - textureLod(shape, from - aside, 0.0).a) / 0.12;
    vec2 bent = at + (0.06 * inward + vec2(0.035 * slope, 0.0)) / vec2(aspect, 1.0);
    bent = mix(bent, vec2(0.5, 0.0), 0.04);
    vec3 behind = background(bent, 1.4 * line_width) * opaque;
#ifndef PICTURE
    behind *= mix(9.0, 1.0, paper.a); // The water lights the wall.
#endif
    vec3 filter_color = mix(vec3(0.12, 0.42, 0.7), vec3(0.6, 0.88, 0.97), light) * (1.0 - ink.a) + 0.7 * ink.rgb;
    float murk = mix(mix(0.8, 0.62, light), 0.85, ink.a);
    vec3 shown = murk * scattered(ink, light) + (1.0 - 0.8 * murk) * filter_color * behind;

    float depth_in_points = excess / per_pixel / scale;
    vec3 normal = normalize(vec3(-3.0 * inward, 0.6));
    const vec3 halfway = normalize(vec3(-0.3, 0.62, 0.75));
    float gloss = pow(max(dot(normal, halfway), 0.0), 14.0) * min(4.0 * length(inward), 1.0);
    float rim = exp(-0.75 * max(depth_in_points, 0.0)) * (0.55 + 0.45 * normal.y);
    shown += relief * (0.14 * gloss + 0.5 * rim) * mix(foam_color, ink.rgb + 0.4, 0.6 * ink.a);

    float bubbles = speckle(from / cell * 1.7);
    float foam = smoothstep(0.02, 0.75, here.b / max(here.r, 0.3) * (0.55 + 0.9 * bubbles));
    shown = mix(shown, foam_color, 0.8 * foam);
    float alpha = mix(cover * max(murk, foam), 1.0, opaque);
    vec3 srgb = to_srgb(clamp(shown, 0.0, 1.0)) + dither(gl_FragCoord.xy);
    color = vec4(mix(alpha * srgb, mix(to_srgb(dry), srgb, cover), opaque), alpha);
}
