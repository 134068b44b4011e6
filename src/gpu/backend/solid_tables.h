#pragma once

#include "gpu/device/pass_factory.h"
#include "method/bodies/solids.h"

namespace whorl::gpu {

/// The cut-cell geometry of `Solids` as textures, with a texel for each velocity cell. The shader
/// file named beside each table describes its channels.
class SolidTables {
public:
    SolidTables(PassFactory& passes, const FieldSpec& flow);

    /// Uploads the cells in `patch`.
    void update(const Solids& solids, Patch patch);

    gl::Texture faces;                       ///< apertures.glsl
    gl::Texture surface_flux;                ///< pressure_rhs.glsl
    std::array<gl::Texture, 2> walls;        ///< walls.glsl, for each velocity component
    std::array<gl::Texture, 2> face_weights; ///< cut_laplacian.glsl, for each velocity component
    gl::Texture scalar_face_weights;         ///< cut_laplacian.glsl
    gl::Texture closed_sides;                ///< barriers.glsl
    gl::Texture clearances;                  ///< barriers.glsl
    // The velocity samples and pressure cells that the host downloads for the force on each body.
    std::array<std::vector<glm::ivec2>, 2> cut_samples;
    std::vector<glm::ivec2> cut_cells;

private:
    void update_faces(const Solids& solids, Patch patch) const;
    void update_component(const CutSamples& cuts, int axis, Patch patch);

    FieldSpec flow_;
    CutSamples scalar_cuts_;
};

} // namespace whorl::gpu
