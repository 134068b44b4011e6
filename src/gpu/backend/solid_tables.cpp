#include "gpu/backend/solid_tables.h"

#include <glm/gtc/type_ptr.hpp>

namespace whorl::gpu {
namespace {

gl::Texture cell_table(PassFactory& passes, const FieldSpec& flow) {
    return passes.table(flow.cells() + 2, GL_RGBA32F);
}

void upload_face_weights(const CutSamples& cuts, int rows, Patch patch, const gl::Texture& table) {
    TexelBlock block(patch, glm::vec4(1));
    for (int y = 0; y < rows; ++y)
        for (const CutSample& sample : cuts.samples.row(y))
            block[{sample.x, y}] = glm::make_vec4(sample.face_weights.data());
    block.upload(table);
}

} // namespace

SolidTables::SolidTables(PassFactory& passes, const FieldSpec& flow)
    : faces(cell_table(passes, flow)), surface_flux(cell_table(passes, flow)),
      walls{cell_table(passes, flow), cell_table(passes, flow)},
      face_weights{cell_table(passes, flow), cell_table(passes, flow)},
      scalar_face_weights(cell_table(passes, flow)),
      closed_sides(passes.table(flow.cells(), GL_R8)),
      clearances(passes.table(flow.cells(), GL_R8)), flow_(flow) {}

void SolidTables::update(const Solids& solids, Patch patch) {
    patch = flow_.with_dependent_ghosts({patch.low, patch.high + 1});
    update_faces(solids, patch);
    for (const int axis : {0, 1}) update_component(solids.velocity.at(axis), axis, patch);
    find_scalar_cuts(scalar_cuts_, solids.geometry, 1);
    upload_face_weights(scalar_cuts_, flow_.grid.rows, patch, scalar_face_weights);
    const glm::ivec2 cells = flow_.cells();
    closed_sides.upload(solids.barriers->closed_sides().all(), cells, GL_RED, {{0, 0}, cells});
    clearances.upload(solids.barriers->clearances().all(), cells, GL_RED, {{0, 0}, cells});
    cut_cells.clear();
    for (int y = 0; y < cells.y; ++y)
        for (const CutCell& cell : solids.surface.cells.row(y)) cut_cells.emplace_back(cell.x, y);
}

void SolidTables::update_faces(const Solids& solids, Patch patch) const {
    TexelBlock block(patch, {1, 1, 0, 0});
    for (const int axis : {0, 1}) {
        const glm::ivec2 low = glm::max(patch.low, 0);
        const glm::ivec2 high = glm::min(patch.high, flow_.cells() + unit_along(axis));
        for (int y = low.y; y < high.y; ++y) {
            for (int x = low.x; x < high.x; ++x)
                block[{x, y}][axis] = solids.geometry.aperture(axis, x, y);
            for (const CutFace& face : solids.faces.at(axis).row(y))
                block[{face.x, y}][2 + axis] = face.solid_flux;
        }
        // At a periodic boundary, the last face must have exactly the flux of the first.
        for (int i = low[1 - axis]; i < high[1 - axis] && flow_.boundary[axis].periodic; ++i) {
            const glm::ivec2 first = i * unit_along(1 - axis);
            for (const int part : {axis, 2 + axis})
                block[first + flow_.cells() * unit_along(axis)][part] = block[first][part];
        }
    }
    block.upload(faces);
    TexelBlock fluxes(patch, glm::vec4(0));
    for (const SurfacePiece& piece : solids.surface.pieces) fluxes[piece.cell].x += piece.flux;
    fluxes.upload(surface_flux);
}

void SolidTables::update_component(const CutSamples& cuts, int axis, Patch patch) {
    upload_face_weights(cuts, flow_.grid.rows, patch, face_weights.at(axis));
    TexelBlock block(patch, {1, 0, 0, 0});
    cut_samples.at(axis).clear();
    for (int y = 0; y < flow_.grid.rows; ++y) {
        for (const SolidSample& solid : cuts.solid_samples.row(y))
            block[{solid.x, y}] = {0, 0, solid.speed, 0};
        for (const CutSample& sample : cuts.samples.row(y)) {
            block[{sample.x, y}] = {sample.open_fraction, sample.surface_weight, sample.speed, 0};
            cut_samples.at(axis).emplace_back(sample.x, y);
        }
    }
    block.upload(walls.at(axis));
}

} // namespace whorl::gpu
