#pragma once

#include "cpu/memory.h"
#include "gpu/helmholtz.h"
#include "gpu/region_means.h"
#include "gpu/solid_tables.h"

namespace whorl::gpu {

/// What is carried from one step to the next. The pressure is always levelled.
struct Fields {
    Fields(Kit& kit, const cpu::State& state);

    /// In the order of the members.
    [[nodiscard]] std::vector<Field*> all();

    std::array<Field, 2> velocity;
    Field pressure;
    Field ink;
    std::optional<Field> temperature;
    std::optional<Field> swell;
};

/// All that is on the card for one layout. The `host` keeps the rest: the records, the bodies and
/// their geometry. Its own fields are stale, but for what has been downloaded.
struct Engine {
    /// Throws `RunError` if the card cannot run it.
    Engine(Device& device, cpu::Memory& memory, Scene::Gpu settings);
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;

    void upload();
    /// With the pressure's equation, if that holds.
    void download();
    /// For a guarded step: as it begins, and to undo it.
    void keep_as_before();
    void go_back(const Scene& scene);
    /// Brings up to date the tables that follow from the scene and the bodies.
    void follow(const Scene& scene);

    /// Begins a pass that may read the velocity and the solids' faces.
    [[nodiscard]] Pass pass(Job job, const Lattice& lattice) const;
    /// The same, for the component along `axis`, which it reads as its "field".
    [[nodiscard]] Pass component_pass(Job job, int axis) const;
    [[nodiscard]] gl::Target& spare_for(const Field& field, std::size_t which = 0) {
        return field.lattice.is_ink ? spare_ink.at(which) : spare.at(which);
    }
    [[nodiscard]] System equation() {
        return {x, b.sheet, spare[0], weights ? &*weights : nullptr};
    }

    cpu::Memory& host;
    cpu::State& state; ///< The host's.
    Kit kit;
    Reader reader;
    Fields fields;
    std::optional<Fields> before; ///< If guarded, as the step began.
    std::array<gl::Target, 3> spare;
    std::vector<gl::Target> spare_ink;
    std::vector<gl::Target> ink_speeds; ///< On the faces of a finer grid, for conservative ink.
    Field x;
    Field b;
    double level = 0; ///< Σ x, when it was last judged.
    bool x_is_zero = false;
    std::optional<gl::Texture> weights;
    std::optional<Multigrid> multigrid;
    std::optional<Descent> descent;
    std::optional<DiffusionSystems> diffusion; ///< If any field is stiff.
    std::optional<SolidTables> solids;
    std::optional<RegionMeans> regions;
    gl::Texture eddies;
    gl::Texture outside_pressure; ///< The host's, with its ghost cells.

private:
    void follow_solids();

    std::optional<std::uint64_t> placings_;
    std::optional<std::pair<double, int>> eddies_made_with_;
};

} // namespace whorl::gpu
