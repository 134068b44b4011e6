// Wall friction and wind for one component. The slip beside a solid decays implicitly, as if the
// cell Reynolds number were 10. Then u = retained * u + gain.
#include "walls.glsl"
uniform sampler2D field;
uniform float h, dt, viscosity, retained, gain;

vec4 cell(ivec2 c) {
    float speed = at(field, c);
#if SOLIDS
    vec3 wall = wall_at(c);
    float slip = speed - wall.z;
    float rate = max(abs(slip) * h / 10.0 - viscosity, 0.0) * dt * wall.y / (h * h * max(wall.x, 1e-9));
    speed -= slip * rate / (1.0 + rate);
#endif
    return to_texel(retained * speed + gain);
}
