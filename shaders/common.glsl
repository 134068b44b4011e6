// Prefixed to every shader.

uniform vec2 pixels; // the size of the picture
uniform float scale; // pixels per point of the interface

// The part of the box that fills the viewport, as fractions of the box.
uniform vec2 view_corner, view_size;

// At 0 the picture is transparent: each pixel gets the smallest alpha that gives the same colour
// over black. All colours have premultiplied alpha.
uniform float opaque;

uniform float dither_amount; // 0 for a picture of more than 8 bits
uniform bool high_range;     // Light may pass white.

// Converts from fractions of the box to fractions of the viewport.
vec2 in_view(vec2 position) {
    return (position - view_corner) / view_size;
}

float largest(vec3 c) {
    return max(c.r, max(c.g, c.b));
}

vec3 to_srgb(vec3 c) {
    return mix(12.92 * c, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c));
}

// The response of film to light, which nears 1 for bright light.
vec3 exposed(vec3 light) {
    return high_range ? light : 1.0 - exp(-light);
}

// The law of Beer and Lambert: the colour of white paper behind dye with these optical depths, in
// linear RGB. src/base/ink_optics.h describes the three bands.
vec3 transmitted(vec3 depths, float blue_in_middle_band) {
    vec3 bands = exp(-max(depths, 0.0));
    bands.g = (bands.g - blue_in_middle_band * bands.b) / (1.0 - blue_in_middle_band);
    return clamp(bands, 0.0, 1.0);
}

// The layer with the least alpha that gives white paper this screen colour, with flames in front.
vec4 dye_layer(vec3 on_white, vec3 flames) {
    float clear = -largest(-on_white);
    vec3 glow = to_srgb(exposed(flames));
    float cover = min(largest(glow), 1.0);
    return vec4(glow, cover) + (1.0 - cover) * vec4(on_white - clear, 1.0 - clear);
}

// The corners of a triangle strip over the unit square.
vec2 quad_corner(int vertex) {
    return vec2(vertex & 1, vertex >> 1);
}

// Samples a texture of 32-bit floats bilinearly. Many phones cannot filter those themselves.
vec4 sample_floats(sampler2D image, vec2 at) {
#ifdef FILTERS_FLOATS
    return textureLod(image, at, 0.0);
#else
    vec2 size = vec2(textureSize(image, 0));
    vec2 centre = floor(at * size - 0.5) + 0.5;
    vec2 f = at * size - centre;
    vec4 taps = vec4(centre, centre + 1.0) / size.xyxy;
    return mix(mix(textureLod(image, taps.xy, 0.0), textureLod(image, taps.zy, 0.0), f.x),
               mix(textureLod(image, taps.xw, 0.0), textureLod(image, taps.zw, 0.0), f.x), f.y);
#endif
}

vec4 bilinear(sampler2D image, vec2 at, bool has_floats) {
    return has_floats ? sample_floats(image, at) : textureLod(image, at, 0.0);
}

// Catmull-Rom filtering from five bilinear taps; the four corner taps weigh almost nothing.
// `has_floats` tells whether the texels are 32-bit floats.
vec4 smooth_sample(sampler2D image, vec2 at, bool has_floats) {
    vec2 size = vec2(textureSize(image, 0));
    vec2 centre = floor(at * size - 0.5) + 0.5;
    vec2 f = at * size - centre;
    vec2 before = -0.5 * f * (1.0 - f) * (1.0 - f);
    vec2 after = -0.5 * f * f * (1.0 - f);
    vec2 middle = 1.0 - before - after;
    vec2 next = f * (0.5 + f * (2.0 - 1.5 * f));
    vec2 low = (centre - 1.0) / size;
    vec2 mid = (centre + next / middle) / size;
    vec2 high = (centre + 2.0) / size;
    vec4 sum = bilinear(image, mid, has_floats) * (middle.x * middle.y) +
               bilinear(image, vec2(low.x, mid.y), has_floats) * (before.x * middle.y) +
               bilinear(image, vec2(high.x, mid.y), has_floats) * (after.x * middle.y) +
               bilinear(image, vec2(mid.x, low.y), has_floats) * (middle.x * before.y) +
               bilinear(image, vec2(mid.x, high.y), has_floats) * (middle.x * after.y);
    return sum / (middle.x + middle.y - middle.x * middle.y);
}

// Dither of up to ± half an 8-bit level. The pattern is the R2 low-discrepancy sequence.
float dither(vec2 pixel) {
    return (fract(dot(pixel, vec2(0.7548777, 0.5698403))) - 0.5) * (0.98 / 255.0) * dither_amount;
}

// Dithers a screen colour against banding; black stays black. An alpha that is raised afterwards
// needs the same dither, or rounding would darken the colour when it is divided by that alpha.
vec4 dithered(vec3 srgb, vec2 pixel) {
    srgb += dither(pixel);
    return vec4(srgb, max(min(largest(srgb), 1.0), opaque));
}

// The colour at `t`, from 0 to 1, of a colour map whose ends are its first and last texels.
vec3 mapped(sampler2D colors, float t) {
    float count = float(textureSize(colors, 0).x);
    float along = (0.5 + clamp(t, 0.0, 1.0) * (count - 1.0)) / count;
    return textureLod(colors, vec2(along, 0.5), 0.0).rgb;
}
