// Conservative advection by dimensional splitting. Each substep is an Eulerian remap along one axis
// and then a Lagrangian remap along the other, as remap_integral.glsl explains. As on the CPU, the
// Lagrangian remap is also the Eulerian one of the next substep.
#include "gpu/backend/gpu_backend.h"

namespace whorl::gpu {
namespace {

/// The fluxes through the faces of a grid, along x and along y.
using FaceFluxes = std::array<const gl::RenderTarget*, 2>;

FieldSpec faces_of(const FieldSpec& spec, int axis) {
    FieldSpec faces{spec.grid, spec.boundary};
    faces.boundary[axis].on_faces = true;
    return faces;
}

FaceFluxes compute_fluxes(DeviceMemory& memory) {
    auto& velocity = memory.fields.velocity;
    if (memory.host.setup.staggered && !memory.solids)
        return {&velocity[0].target, &velocity[1].target};
    for (const int axis : {0, 1})
        memory.pass("face_flux", faces_of(velocity.at(axis).spec, axis))
            .read("field", velocity.at(axis))
            .set("axis", unit_along(axis))
            .write(memory.spare.at(1 + axis), ComputedGhosts::all);
    return {&memory.spare[1], &memory.spare[2]};
}

FaceFluxes refine_fluxes(DeviceMemory& memory, FaceFluxes coarse, const FieldSpec& fine,
                         bool by_cell) {
    const std::string_view name = by_cell ? "refine_flux_by_cell" : "refine_flux_by_spline";
    for (const int axis : {0, 1})
        memory.passes.pass(name, faces_of(fine, axis))
            .read("along", *coarse.at(axis))
            .read("across", *coarse.at(1 - axis))
            .set("axis", unit_along(axis))
            .write(memory.fine_fluxes.at(axis), ComputedGhosts::all);
    return {memory.fine_fluxes.data(), &memory.fine_fluxes[1]};
}

/// `result` is set by the next `Readback::finish`, to the largest flux, stretch and shear.
void find_maxima(DeviceMemory& memory, FaceFluxes fluxes, const Grid& grid, Totals& result) {
    Pass pass = memory.passes.pass("reduce_flux_maxima", {grid, memory.x.spec.boundary});
    pass.read("flux_x", *fluxes[0]).read("flux_y", *fluxes[1]);
    const auto store = [&](const Totals& maxima) { result = maxima; };
    memory.readback.reduce_async(pass, Patch::all_of(grid), store, glm::bvec4(true));
}

} // namespace

cpu::RemapSubsteps GpuBackend::advect_conservative(const Scalar& scalar,
                                                   const ScalarAdvection& advection,
                                                   const Readback::Callback& on_outflow) {
    DeviceField& field = *fields_.scalars[scalar.index];
    const Grid& flow = setup_.flow;
    const Grid& grid = field.spec.grid;
    // A spline would blur a closed face, so with solids or open sides each cell is refined alone.
    const bool by_cell = grid != flow && (memory_.solids || setup_.has_open_side());
    FaceFluxes fluxes = compute_fluxes(memory_);
    Totals coarse(0);
    Totals fine(0);
    find_maxima(memory_, fluxes, flow, coarse);
    if (grid != flow) fluxes = refine_fluxes(memory_, fluxes, field.spec, by_cell);
    if (by_cell) find_maxima(memory_, fluxes, grid, fine);
    readback_.finish();
    const cpu::RemapSubsteps substeps(by_cell ? fine.x : coarse.x,
                                      by_cell ? fine.y / grid.h : coarse.y / flow.h,
                                      coarse.z / flow.h, advection.dt, grid.h);

    const auto sweep = [&](int axis, bool lagrangian, bool ends_step) {
        const int side = 2 * axis;
        const std::optional<float> low = advection.incoming[side];
        const std::optional<float> high = advection.incoming[side + 1];
        const auto begin = [&](std::string_view name) -> Pass {
            return passes_.pass(name, field.spec)
                .read("field", field)
                .read("along", *fluxes.at(axis))
                .read("across", *fluxes.at(1 - axis))
                .set("axis", unit_along(axis))
                .set("intensive", scalar.spec().is_intensive())
                .set("dt_over_h", substeps.cells_per_speed)
                .set("traces_back", ends_step ? 0.0F : 1.0F)
                .set("max_shift", static_cast<float>(substeps.reach))
                .set("open_ends", glm::vec2(low.has_value(), high.has_value()))
                .set("incoming", glm::vec2(low.value_or(0), high.value_or(0)));
        };
        if (low || high)
            readback_.reduce_async(
                begin(lagrangian ? "reduce_remap_outflow:LAGRANGIAN" : "reduce_remap_outflow"),
                {{0, 0}, {field.spec.cells()[1 - axis], 2}}, on_outflow);
        begin(lagrangian ? "remap:LAGRANGIAN" : "remap")
            .set("retained", ends_step ? advection.retained : 1)
            .update(field, memory_.spare_for(field));
    };
    for (int i = 0; i < substeps.count; ++i) {
        const int axis = (i + (advection.x_first ? 0 : 1)) % 2;
        if (i == 0) sweep(axis, false, false);
        sweep(1 - axis, true, i == substeps.count - 1);
    }
    return substeps;
}

} // namespace whorl::gpu
