#pragma once

#include "gpu/pass_factory.h"
#include "method/poisson/poisson.h"

namespace whorl::gpu {

/// Σ weight × (x − x's neighbour) + leak × x = source × b, summed over the four faces of a cell.
/// A table of weights may give each cell a mass and a wall, as for `Poisson`.
struct System {
    DeviceField& x;
    const gl::RenderTarget& b;
    gl::RenderTarget& spare;
    const gl::Texture* weights = nullptr; ///< With none, each is `near`.
    float near = Poisson::open_weight;
    float leak = 0;
    float source = 1;

    /// Begins a pass that reads it, for a result on `lattice`.
    [[nodiscard]] Pass pass(const PassFactory& passes, Job job, const Lattice& lattice) const;
};

struct Sweeps {
    int count;
    bool red_black = true; ///< Or else Jacobi.
    bool exact = true;     ///< The residual is divided by the diagonal, and not by 1.
    float share = 1;
    bool even_out = false; ///< As for the CPU's `relax`.
};

/// With compute shaders, several sweeps of a scalar are made in one pass.
void relax(const PassFactory& passes, const System& system, const Sweeps& sweeps);

/// Empty for an operator that stores no weights.
[[nodiscard]] std::optional<gl::Texture> weight_table(PassFactory& passes, const Poisson& poisson);
void upload_weights(const Poisson& poisson, Patch patch, const gl::Texture& table);

} // namespace whorl::gpu
