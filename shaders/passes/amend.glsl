// MacCormack's result, A f + (f - R A f) / 2, where R is the reverse of A. It is clamped to the four
// samples that A f came from.
#include "arrival.glsl"
#include "open_sides.glsl"
#include "trace.glsl"
uniform sampler2D field, guess;

vec4 cell(ivec2 c) {
    vec2 velocity = velocity_at(c);
    Value returned = value_in(interpolated(guess, reached_by_midpoint(c, velocity, 1.0)));
    Value value = value_at(guess, c) + 0.5 * (value_at(field, c) - returned);
    Spot departure = reached_by_midpoint(c, velocity, -1.0);
    ivec2 corner = departure.corner;
#if SOLIDS
    // A barrier stops it on a line of samples. The four are then those on the side that it came from.
    corner -= ivec2(equal(departure.part, vec2(0.0))) * ivec2(lessThan(velocity, vec2(0.0)));
#endif
    Value a = value_at(field, corner), b = value_at(field, corner + east);
    Value d = value_at(field, corner + north), e = value_at(field, corner + 1);
    value = min(max(value, min(min(a, b), min(d, e))), max(max(a, b), max(d, e)));
    return let_in(faded(value), c, cells_per_speed);
}
