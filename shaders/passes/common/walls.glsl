// The no-slip condition on solids. For each sample of a velocity component, `walls` holds its fluid
// fraction (x), the weight of the wall in its Laplacian (y), and the body's velocity (z).
uniform sampler2D walls;

vec3 wall_at(ivec2 c) {
#if SOLIDS
    return texel_at(walls, c).xyz;
#else
    return vec3(1.0, 0.0, 0.0);
#endif
}

// Returns `speed`, or the body's velocity if the sample is inside a solid.
vec4 with_solid_velocity(float speed, ivec2 c) {
    vec3 wall = wall_at(c);
    return to_texel(wall.x == 0.0 ? wall.z : speed);
}
