#pragma once

#include "gpu/pass_factory.h"
#include "method/bodies/solids.h"

namespace whorl::gpu {

/// The CPU's lists of what solids are near, as tables with an entry for each of the flow's cells.
/// The shaders that read them say what they hold.
class SolidTables {
public:
    SolidTables(PassFactory& passes, const Lattice& flow);

    /// Uploads the cells in `patch`.
    void update(const Solids& solids, Patch patch);

    gl::Texture faces;
    std::array<gl::Texture, 2> surfaces; ///< For each component, as are `links`.
    std::array<gl::Texture, 2> links;
    gl::Texture scalar_links;
    gl::Texture lining;
    gl::Texture closed_sides;
    gl::Texture clearances;
    /// Whose values the forces on the bodies come from: of each component, and of the pressure.
    std::array<std::vector<glm::ivec2>, 2> cut_samples;
    std::vector<glm::ivec2> cut_cells;

private:
    void update_faces(const Solids& solids, Patch patch) const;
    void update_component(const CutSamples& cuts, int axis, Patch patch);
    void update_lining(const SolidExtrapolation& copies, Patch patch) const;

    Lattice flow_;
    CutSamples scalar_cuts_;
};

} // namespace whorl::gpu
