#pragma once

#include "cpu/backend/memory.h"
#include "gpu/helmholtz.h"
#include "gpu/region_means.h"
#include "gpu/solid_tables.h"

namespace whorl::gpu {

/// The textures that stand for the fields of a `State`. The pressure has no mean left to remove.
struct DeviceFields {
    DeviceFields(PassFactory& passes, const State& state);

    /// Calls `visit(texture, the host's channels)` for each.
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

/// All that is on the card for one setup. The `host` keeps the rest: the records, the bodies and
/// their geometry. Its own fields are stale, but for what has been downloaded.
struct DeviceMemory {
    /// Throws `RunError` if the card cannot run it.
    DeviceMemory(Device& device, cpu::Memory& memory, Scene::Gpu settings);
    DeviceMemory(const DeviceMemory&) = delete;
    DeviceMemory& operator=(const DeviceMemory&) = delete;

    void upload();
    /// With the pressure's equation, if that holds.
    void download();
    /// As for a `Backend`.
    void keep_rollback_copy();
    void roll_back();
    /// Brings the textures that follow from the host's derived data up to date.
    void update_tables();

    /// Begins a pass that may read the velocity and the solids' faces.
    [[nodiscard]] Pass pass(Job job, const Lattice& lattice) const;
    /// The same, for the component along `axis`, which it reads as its "field".
    [[nodiscard]] Pass component_pass(Job job, int axis) const;
    /// Begins a pass of sums: of each channel, or else of all, of their negative parts and of
    /// alpha.
    [[nodiscard]] Pass totals_pass(const DeviceField& field, bool by_channel) const;
    /// Gives a pass what shaders/passes/parts/links.glsl reads, for a scalar or for a `component`.
    void read_links(Pass& pass, std::optional<int> component) const;
    [[nodiscard]] gl::RenderTarget& spare_for(const DeviceField& field, std::size_t which = 0) {
        return field.lattice.is_ink ? spare_ink.at(which) : spare.at(which);
    }
    [[nodiscard]] System equation() {
        return {x, b.sheet, spare[0], weights ? &*weights : nullptr};
    }

    cpu::Memory& host;
    State& state; ///< The host's.
    PassFactory passes;
    Reader reader;
    DeviceFields fields;
    std::optional<DeviceFields> rollback_copy; ///< If the flow can blow up, as the step began.
    std::array<gl::RenderTarget, 3> spare;
    std::vector<gl::RenderTarget> spare_ink;
    std::vector<gl::RenderTarget>
        ink_speeds; ///< On the faces of a finer grid, for conservative ink.
    DeviceField x;
    DeviceField b;
    double solution_sum = 0; ///< Σ x, when the norms were last measured.
    bool x_is_zero = false;
    std::optional<gl::Texture> weights;
    std::optional<MultigridPasses> multigrid;
    std::optional<Descent> descent;
    std::optional<DiffusionSystems> diffusion; ///< If any field is stiff.
    std::optional<SolidTables> solids;
    std::optional<RegionMeans> regions;
    gl::Texture eddies;
    gl::Texture outside_pressure; ///< The host's, with its ghost cells.

private:
    void follow_solids();

    std::optional<std::uint64_t> solids_revision_;
    std::optional<Eddies::Key> eddies_key_;
};

} // namespace whorl::gpu
