// The right-hand side of the pressure's Poisson equation: b = -h div u / 4, plus any source.
#include "velocity_operators.glsl"
uniform sampler2D divergence_source;
uniform sampler2D surface_flux; // The volume that the bodies draw out of each cell.
uniform float rhs_per_source;

vec4 cell(ivec2 c) {
#if SOLIDS
    float b = -0.25 * ((fluid_flux(u, east, c + east) - fluid_flux(u, east, c)) +
                       (fluid_flux(v, north, c + north) - fluid_flux(v, north, c)) +
                       texel_at(surface_flux, c).x);
#else
    float b = -0.25 * net_outflow(c);
#endif
    if (rhs_per_source != 0.0) b += rhs_per_source * at(divergence_source, c);
    return to_texel(is_solid(c) ? 0.0 : b);
}
