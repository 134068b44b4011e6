// Semi-Lagrangian advection: to(x) = field(x - dt velocity(x)).
#include "arrival.glsl"
#include "open_sides.glsl"
#include "trace.glsl"
uniform sampler2D field;

vec4 cell(ivec2 c) {
    Spot departure = reached(c, -cells_per_speed * velocity_at(c));
    return let_in(faded(value_in(interpolated(field, departure))), c, cells_per_speed);
}
