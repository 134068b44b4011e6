#pragma once

#include "cpu/scratch.h"

namespace whorl::cpu {

/// Of a cell's old value, and of each neighbour's new one.
struct DiffusionWeights {
    float own;
    float near;
};
[[nodiscard]] DiffusionWeights diffusion_weights(double spread, const Grid& grid);

/// Implicit diffusion: (1 − spread × ∇²) new = old, where `spread` is diffusivity × dt.
/// The sweeps start from the present field, so too few of them diffuse too little, and no more.
/// It knows no solids, and no edge that is driven. `sweeps` may be `automatic`.
void diffuse(Field& field, double spread, int sweeps, LinearSystem& system, const Team& team);

/// By any scheme, with any edges, and around solids if there are `cuts`. `one` and `other` are
/// working space, with the field's boundary.
void diffuse_in_stages(Field& field, double spread, const Scene::Diffusion& method,
                       const Cuts* cuts, Field& one, Field& other, Scratch& scratch);

/// Diffuses the component along `axis` by the method that suits the scratch's layout. It may
/// overwrite the pressure equation.
void diffuse_component(Velocity& velocity, std::size_t axis, double spread,
                       const Scene::Diffusion& method, Scratch& scratch);

/// `spread`, but no more than evens the whole box out within the step: more would only cost time.
[[nodiscard]] double bearable_spread(double spread, const Grid& grid);

} // namespace whorl::cpu
