// The start of every pass. A pass defines `vec4 cell(ivec2 c)`, the value of cell c of its result.
// An output file wraps that in `texel`, and main.glsl calls `texel`. The switches in capitals are
// defined in pass_table.cpp. A field has a ring of ghost cells, so cell (0, 0) is texel (1, 1).

uniform ivec2 cells;        // The size of the result's grid.
uniform ivec2 periodic;     // 1 along each periodic axis.
uniform vec2 sample_offset; // The position of the result's samples within their cells.
uniform int refinement;     // How many times finer that grid is than the velocity's.

#if RGB
#define Value vec3
#define value_of(texel) (texel).rgb
#else
#define Value float
#define value_of(texel) (texel).r
#endif

#define lerp(a, b, t) ((a) + (t) * ((b) - (a)))

const ivec2 east = ivec2(1, 0);
const ivec2 north = ivec2(0, 1);

vec4 to_texel(float value) { return vec4(value); }
vec4 to_texel(vec3 value) { return vec4(value, 0.0); }
float channel_sum(float value) { return value; }
float channel_sum(vec3 value) { return value.r + value.g + value.b; }

vec4 texel_at(sampler2D table, ivec2 c) { return texelFetch(table, c + 1, 0); }
float at(sampler2D field, ivec2 c) { return texel_at(field, c).r; }
Value value_at(sampler2D field, ivec2 c) { return value_of(texel_at(field, c)); }
ivec2 cells_of(sampler2D field) { return textureSize(field, 0) - 2; }

// The component of c along the unit vector `axis`.
int component(ivec2 axis, ivec2 c) { return axis.x * c.x + axis.y * c.y; }

// Divides in floats, since integer division is slow and is undefined below zero.
ivec2 floor_div(ivec2 c, ivec2 by) { return ivec2(floor((vec2(c) + 0.5) / vec2(by))); }

// The velocity cell that contains the result's cell c.
ivec2 parent_of(ivec2 c) { return floor_div(c, ivec2(refinement)); }

// These wrap a cell into the grid along each periodic axis. The second clamps it along the others.
ivec2 wrap(ivec2 c, ivec2 count) { return c - periodic * floor_div(c, count) * count; }
ivec2 wrap_or_clamp(ivec2 c, ivec2 count) { return clamp(wrap(c, count), ivec2(0), count - 1); }

// A `ListTexture` has rows of 1024 entries.
ivec2 list_texel(int index) { return ivec2(index & 1023, index >> 10); }
