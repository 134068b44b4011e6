// field + yield * the burnt fuel, which is interpolated linearly if the field's grid is finer.
uniform sampler2D field, burnt;
uniform vec4 yield; // One for each channel.

vec4 cell(ivec2 c) {
#if FINE
    vec2 position = (vec2(c) + 0.5) / float(refinement) - 0.5;
    ivec2 low = ivec2(floor(position));
    vec2 f = position - vec2(low);
    float below = lerp(at(burnt, low), at(burnt, low + east), f.x);
    float above = lerp(at(burnt, low + north), at(burnt, low + north + east), f.x);
    float amount = lerp(below, above, f.y);
#else
    float amount = at(burnt, c);
#endif
    return to_texel(value_at(field, c) + amount * value_of(yield));
}
