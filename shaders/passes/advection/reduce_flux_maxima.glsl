// The maxima that limit a substep of conservative advection: the face flux, and its differences
// along its own axis (stretch) and across it (shear). No shear is counted across a wall.
uniform sampler2D flux_x, flux_y;

vec4 cell(ivec2 c) {
    vec2 low = vec2(at(flux_x, c), at(flux_y, c));
    vec2 high = vec2(at(flux_x, c + east), at(flux_y, c + north));
    vec2 beside = vec2(at(flux_x, wrap_or_clamp(c + north, cells)), at(flux_y, wrap_or_clamp(c + east, cells)));
    vec2 speed = max(abs(low), abs(high));
    vec2 stretch = abs(high - low);
    vec2 shear = abs(beside - low);
    return vec4(max(speed.x, speed.y), max(stretch.x, stretch.y), max(shear.x, shear.y), 0.0);
}
