#pragma once

#include "gpu/device/pass_factory.h"
#include "method/poisson/poisson.h"

namespace whorl::gpu {

/// A Poisson or Helmholtz equation with the five-point Laplacian, which `Poisson` explains:
/// Σ face weight × (x − neighbour) + (diagonal_shift × mass + dirichlet) × x = rhs_scale × b.
struct FivePointSystem {
    DeviceField& x;
    const gl::RenderTarget& b;
    gl::RenderTarget& spare;
    const gl::Texture* weights = nullptr;     ///< From `weight_table`.
    float face_weight = Poisson::open_weight; ///< The weight of all faces if there is no table.
    float diagonal_shift = 0;
    float rhs_scale = 1;

    /// Begins a pass that reads the system. By default, its result is a field like x.
    [[nodiscard]] Pass pass(const PassFactory& passes, std::string_view name,
                            std::optional<FieldSpec> result = {}) const;
};

struct Sweeps {
    int count;
    bool red_black = true;     ///< Red-black Gauss-Seidel, or else Jacobi.
    bool uses_diagonal = true; ///< Otherwise the diagonal is taken to be 1.
    float omega = 1;           ///< The relaxation factor.
    bool halves_last = false;  ///< Halve the last update, to spread the residual over both colours.
};

/// Makes sweeps of x += omega × (b − A x) / diagonal. A compute shader fuses several into one pass.
void relax(const PassFactory& passes, const FivePointSystem& system, const Sweeps& sweeps);

[[nodiscard]] inline FieldSpec spec_of(const Poisson& poisson) {
    return {poisson.grid(), poisson.boundary()};
}

/// The face weights and diagonal terms of each cell, or nothing if the operator is uniform.
[[nodiscard]] std::optional<gl::Texture> weight_table(PassFactory& passes, const Poisson& poisson);
void upload_weights(const Poisson& poisson, Patch patch, const gl::Texture& table);

} // namespace whorl::gpu
