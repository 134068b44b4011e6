// One component sticks to surfaces, as if a cell's Reynolds number were 10, and nears the wind.
#include "surface.glsl"
uniform sampler2D field;
uniform float h, dt, viscosity, keep, gain;

vec4 cell(ivec2 c) {
    float speed = at(field, c);
#if SOLIDS
    vec3 near = surface_at(c);
    float slip = speed - near.z;
    float grip = max(abs(slip) * h / 10.0 - viscosity, 0.0) * dt * near.y / (h * h * max(near.x, 1e-9));
    speed -= slip * grip / (1.0 + grip);
#endif
    return stored(keep * speed + gain);
}
