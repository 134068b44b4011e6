#pragma once

#include "cpu/advection/conservative.h"
#include "cpu/advection/mass_fixer.h"
#include "cpu/advection/upwind.h"
#include "cpu/diffusion/helmholtz.h"
#include "method/simulation.h"

#include <map>
#include <optional>
#include <vector>

namespace whorl::cpu {

// What the CPU's kernels work in. Each member exists only if the schemes in use need it. Between
// two stages only the pressure's equation and the operators' weights hold anything of value.

/// Whether the advection of the scalars reads the flux through the faces.
[[nodiscard]] bool scalars_need_face_flux(const Discretization& setup);

struct PressureBuffers {
    explicit PressureBuffers(const Discretization& setup);

    Equation equation;                         ///< Gauss-Seidel viscosity borrows its x and b.
    std::optional<RedBlackField> next_iterate; ///< For Jacobi sweeps and sweeps in row order.
    std::optional<ConjugateGradients> conjugate_gradients;
    std::optional<WavefrontMultigrid> multigrid;
};

struct VelocityBuffers {
    VelocityBuffers(const Discretization& setup, int threads);

    Velocity spare;
    /// For a predictor or a stage. If only diffusion needs it, one component at a time borrows the
    /// samples of another component of `spare`.
    Velocity second_spare;

    Field spare_cells; ///< On the pressure's grid.
    /// It is empty if there is none. It borrows the samples of `second_spare`, or else those of
    /// `spare`. It has its own if the scalars need both the flux and `spare`.
    Velocity face_flux;
    std::vector<Helmholtz> viscosity; ///< One for each component.
    // For the Runge-Kutta step.
    std::optional<Velocity> acceleration;
    std::optional<OutflowExcess> outflow_excess;
    std::optional<UpwindBuffers> upwind;
};

struct ScalarBuffers {
    ScalarBuffers(const Discretization& setup, const ScalarSetup& scalar);

    /// A field for each channel, then any predictor's. There are always two, for diffusion. On
    /// the pressure's grid, the first ones borrow the samples of the velocity's `spare`.
    std::vector<Field> spare;
    std::optional<LinearSystem> sweeps;
    std::optional<Helmholtz> multigrid;
    std::uint64_t surfaces_revision = 0; ///< That of the `DirichletSurfaces` which it is for.
    // These take memory only once a body moves.
    std::vector<BandCell> band;
    MassFixer fixer;
    std::optional<Helmholtz> cut_cell_multigrid;
};

/// All that the CPU's solver allocates for one discretization. A copy steps identically.
struct Memory {
    Memory(const Discretization& discretization, int threads);

    /// How many bytes that constructor would allocate, to within a few percent.
    [[nodiscard]] static std::uint64_t estimate_bytes(const Discretization& setup);

    /// Takes over the flow from the memory of other grids or schemes.
    void take_over(Memory& old);

    /// `index` is the scalar's row in `carried_scalars`.
    [[nodiscard]] ScalarBuffers& buffers_of(std::size_t index) {
        return scalars.at(static_cast<std::size_t>(
            std::ranges::find(setup.scalars, index, &ScalarSetup::index) - setup.scalars.begin()));
    }

    Discretization setup;
    State state;
    std::optional<State> rollback_copy; ///< If the flow can blow up, the state as the step began.
    DerivedData derived;
    Workers workers;
    PressureBuffers pressure;
    VelocityBuffers velocity;
    std::vector<ScalarBuffers> scalars; ///< One for each of `setup.scalars`.
    /// For conservative advection on the fine grid, and on the pressure's if that differs.
    std::optional<RemapBuffers> fine_remap;
    std::optional<RemapBuffers> coarse_remap;
    std::uint64_t weights_revision = 0; ///< The revision of the solids that the weights are for.
    std::uint64_t geometry_revision = 0;
    std::uint64_t surface_revision = 0;          ///< That of a liquid's free surface, likewise.
    Patch wet_patch = Patch::all_of(setup.flow); ///< The operator has no unknowns outside it.
    /// A field for each derived quantity that has been viewed, so that no view overwrites another.
    std::map<Quantity, Field> views;
};

} // namespace whorl::cpu
