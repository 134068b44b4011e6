// MacCormack's corrector, A f + (f - R A f) / 2, where A f is the predictor and R advects backward
// in time. The limiter clamps the result to the four samples that A f was interpolated from.
#include "backtrace.glsl"
#include "fade.glsl"
#include "open_sides.glsl"
uniform sampler2D field, predicted;

vec4 cell(ivec2 c) {
    vec2 velocity = velocity_at(c);
    Value reversed = value_of(bilinear(predicted, trace_midpoint(c, velocity, 1.0)));
    Value value = value_at(predicted, c) + 0.5 * (value_at(field, c) - reversed);
    Stencil departure = trace_midpoint(c, velocity, -1.0);
    ivec2 corner = departure.corner;
#if SOLIDS
    // A barrier stops the backtrace on a grid line. The limiter then uses the near side.
    corner -= ivec2(equal(departure.fraction, vec2(0.0))) * ivec2(lessThan(velocity, vec2(0.0)));
#endif
    Value a = value_at(field, corner), b = value_at(field, corner + east);
    Value d = value_at(field, corner + north), e = value_at(field, corner + 1);
    value = min(max(value, min(min(a, b), min(d, e))), max(max(a, b), max(d, e)));
    return with_inflow(faded(value), c, dt_over_h);
}
