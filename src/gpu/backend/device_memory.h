#pragma once

#include "cpu/backend/memory.h"
#include "gpu/backend/helmholtz.h"
#include "gpu/backend/solid_tables.h"
#include "gpu/poisson/region_means.h"

namespace whorl::gpu {

/// The GPU's copy of the fields of a `State`. Its pressure has already had its mean removed.
struct DeviceFields {
    DeviceFields(PassFactory& passes, const State& state);

    /// Calls `visit(texture, the host's channels)` for each field.
    template <class Visit>
    void for_each(State& state, const Visit& visit) {
        for (std::size_t k = 0; k < 2; ++k) visit(velocity.at(k), std::span(&state.velocity[k], 1));
        visit(pressure, std::span(&state.pressure, 1));
        for (Scalar& scalar : state.scalars)
            visit(*scalars[scalar.index], std::span(scalar.channels));
        if (divergence_source) visit(*divergence_source, std::span(&*state.divergence_source, 1));
    }

    std::array<DeviceField, 2> velocity;
    DeviceField pressure;
    PerScalar<std::optional<DeviceField>> scalars;
    std::optional<DeviceField> divergence_source;
};

/// All the textures and solvers of one `Discretization`. The `host` keeps the records, the bodies
/// and their geometry. The host's fields are stale except where they have been downloaded.
struct DeviceMemory {
    /// Throws `RunError` if the device cannot run the host's setup.
    DeviceMemory(Device& device, cpu::Memory& memory, Scene::Gpu settings);
    DeviceMemory(const DeviceMemory&) = delete;
    DeviceMemory& operator=(const DeviceMemory&) = delete;

    void upload();
    /// Downloads the fields, and the pressure's equation if it is assembled.
    void download();
    void keep_rollback_copy();
    void roll_back();
    /// Uploads the cut-cell geometry and the eddies if the host's have changed.
    void update_tables();
    /// Gives the fields the present values of the variable edges, which the host's have.
    void copy_edge_values();

    /// Begins a pass that may read the velocity and the solids' faces.
    [[nodiscard]] Pass pass(std::string_view name, const FieldSpec& spec) const;
    /// The same for a pass that updates the velocity component along `axis`, read as "field".
    [[nodiscard]] Pass component_pass(std::string_view name, int axis) const;
    /// Begins the reduction reduce_sums.glsl.
    [[nodiscard]] Pass sums_pass(const DeviceField& field, bool by_channel) const;
    /// Gives a pass the inputs of cut_laplacian.glsl, for a scalar or a velocity `component`.
    void read_cut_laplacian(Pass& pass, std::optional<int> component) const;
    [[nodiscard]] gl::RenderTarget& spare_for(const DeviceField& field, std::size_t which = 0) {
        return field.spec.is_rgb ? spare_rgb.at(which) : spare.at(which);
    }
    [[nodiscard]] FivePointSystem pressure_system() {
        return {x, b.target, spare[0], weights ? &*weights : nullptr};
    }

    cpu::Memory& host;
    State& state; ///< The host's state.
    PassFactory passes;
    Readback readback;
    DeviceFields fields;
    std::optional<DeviceFields> rollback_copy; ///< The fields at the start of the step.
    std::array<gl::RenderTarget, 3> spare;
    std::vector<gl::RenderTarget> spare_rgb;
    std::vector<gl::RenderTarget> fine_fluxes; ///< The face fluxes on the fine grid.
    DeviceField x; ///< The unknown of the pressure's Poisson equation, p dt / h.
    DeviceField b; ///< Its right-hand side. Before the projection, it holds the density anomaly.
    double solution_sum = 0; ///< Σ x, when the norms were last measured.
    bool x_is_zero = false;
    std::optional<gl::Texture> weights;
    std::optional<MultigridPasses> multigrid;
    std::optional<ConjugateGradients> cg;      ///< For the pressure among solids.
    std::optional<HelmholtzSolvers> diffusion; ///< Only if a field diffuses by multigrid.
    std::optional<SolidTables> solids;
    std::optional<RegionMeans> regions;
    gl::Texture eddies;
    gl::Texture outside_pressure; ///< The hydrostatic pressure outside the outflows.

private:
    void update_solids();

    std::optional<std::uint64_t> solids_revision_;
    std::optional<Eddies::Key> eddies_key_;
};

} // namespace whorl::gpu
