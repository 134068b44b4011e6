// The fuel that burns in a substep: a fraction of it, where the temperature is above ignition.
uniform sampler2D fuel, temperature;
uniform float ignition, fraction;

vec4 cell(ivec2 c) {
    return to_texel(at(temperature, c) > ignition ? fraction * max(at(fuel, c), 0.0) : 0.0);
}
