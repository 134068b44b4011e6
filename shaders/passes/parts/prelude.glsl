// Put before every pass. A pass is `vec4 cell(ivec2 c)`: what cell c of its result holds.
// A field's texture has a ring of ghost cells, so cell (0, 0) is texel (1, 1).

uniform ivec2 cells; // of the result
uniform ivec2 wraps; // 1 along an axis that is periodic
uniform vec2 offset; // where in its cell a sample of the result lies
uniform int scale;   // cells of the result for each of the flow's, along an axis

#if INK
#define Value vec3
#define value_in(texel) (texel).rgb
#else
#define Value float
#define value_in(texel) (texel).r
#endif

#define lerp(a, b, t) ((a) + (t) * ((b) - (a)))

const ivec2 east = ivec2(1, 0);
const ivec2 north = ivec2(0, 1);

vec4 stored(float value) { return vec4(value); }
vec4 stored(vec3 value) { return vec4(value, 0.0); }
float total(float value) { return value; }
float total(vec3 value) { return value.r + value.g + value.b; }

vec4 entry(sampler2D table, ivec2 c) { return texelFetch(table, c + 1, 0); }
float at(sampler2D field, ivec2 c) { return entry(field, c).r; }
Value value_at(sampler2D field, ivec2 c) { return value_in(entry(field, c)); }
ivec2 cells_of(sampler2D field) { return textureSize(field, 0) - 2; }

// The part of `c` along the unit vector `axis`.
int on(ivec2 axis, ivec2 c) { return axis.x * c.x + axis.y * c.y; }

// Rounded down. In floats, since dividing integers is slow and undefined below zero.
ivec2 divided(ivec2 c, ivec2 by) { return ivec2(floor((vec2(c) + 0.5) / vec2(by))); }

// The cell that stands in for any: around the seam, or else the nearest.
ivec2 inside(ivec2 c, ivec2 count) {
    return clamp(c - wraps * divided(c, count) * count, ivec2(0), count - 1);
}

// Lists are kept in rows of 1024.
ivec2 in_list(int index) { return ivec2(index & 1023, index >> 10); }
