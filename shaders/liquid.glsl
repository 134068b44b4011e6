// Prefixed to the shaders that draw a liquid and its spray.
uniform sampler2D shape, tint; // from liquid_shape.frag and liquid_tint.frag

const vec3 shallow_water = vec3(0.045, 0.43, 0.72);
const vec3 deep_water = vec3(0.002, 0.03, 0.15);
const vec3 foam_color = vec3(0.86, 0.94, 1.0);

// The density at which the surface is drawn. Smoothing thins a sheet, which a lower one makes up for.
float surface_level(vec4 smoothed) {
    return mix(0.2, 0.5, smoothstep(0.1, 0.46, smoothed.g));
}

// The colour that the liquid scatters, in linear RGB, where `light` of the daylight reaches.
vec3 scattered(vec4 ink, float light) {
    return (1.0 - ink.a) * mix(deep_water, shallow_water, light) + ink.rgb * mix(0.2, 0.85, light);
}
