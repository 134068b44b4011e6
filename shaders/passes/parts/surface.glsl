// For each sample of one component: the share of it that is fluid, the weight of the wall beside
// it, and the body's speed.
uniform sampler2D surface;

vec3 surface_at(ivec2 c) {
#if SOLIDS
    return entry(surface, c).xyz;
#else
    return vec3(1.0, 0.0, 0.0);
#endif
}

// Inside a solid, the velocity is the body's.
vec4 pinned(float speed, ivec2 c) {
    vec3 near = surface_at(c);
    return stored(near.x == 0.0 ? near.z : speed);
}
