#include "gpu/remap.h"

namespace whorl::gpu {
namespace {

/// On the faces of some grid, along x and along y.
using Speeds = std::array<const gl::RenderTarget*, 2>;

Lattice faces_of(const Lattice& lattice, int axis) {
    Lattice faces{lattice.grid, lattice.boundary};
    (axis == 0 ? faces.boundary.x : faces.boundary.y).on_faces = true;
    return faces;
}

Speeds find_passage(DeviceMemory& engine) {
    auto& velocity = engine.fields.velocity;
    if (engine.host.setup.staggered && !engine.solids)
        return {&velocity[0].sheet, &velocity[1].sheet};
    for (const int axis : {0, 1})
        engine.pass(Job::passage, faces_of(velocity.at(axis).lattice, axis))
            .read("field", velocity.at(axis))
            .set("axis", unit_along(axis))
            .into(engine.spare.at(1 + axis), Kept::all);
    return {&engine.spare[1], &engine.spare[2]};
}

Speeds refine(DeviceMemory& engine, Speeds coarse, const Lattice& fine, bool by_cells) {
    for (const int axis : {0, 1})
        engine.passes
            .pass(by_cells ? Job::refine_by_cells : Job::refine_smoothly, faces_of(fine, axis))
            .read("along", *coarse.at(axis))
            .read("across", *coarse.at(1 - axis))
            .set("axis", unit_along(axis))
            .into(engine.ink_speeds.at(axis), Kept::all);
    return {engine.ink_speeds.data(), &engine.ink_speeds[1]};
}

void find_steepest(DeviceMemory& engine, Speeds speeds, const Grid& grid, Reader::Totals& result) {
    Pass pass = engine.passes.pass(Job::steepest_totals, {grid, engine.x.lattice.boundary});
    pass.read("along_x", *speeds[0]).read("along_y", *speeds[1]);
    engine.reader.later(
        pass, Patch::all_of(grid), [&](const Reader::Totals& most) { result = most; },
        glm::bvec4(true));
}

struct Remapping {
    DeviceMemory& engine;
    DeviceField& field;
    const Transport& transport;
    Speeds speeds;
    cpu::Substeps substeps;

    [[nodiscard]] Pass pass(Job job, int axis) const {
        const auto ends = [&](glm::vec4 sides) {
            return glm::vec2(sides[2 * axis], sides[2 * axis + 1]);
        };
        Pass result = engine.passes.pass(job, field.lattice);
        result.read("field", field)
            .read("along", *speeds.at(axis))
            .read("across", *speeds.at(1 - axis))
            .set("axis", unit_along(axis))
            .set("cells_per_speed", substeps.cells_per_speed)
            .set("reach", static_cast<float>(substeps.reach))
            .set("open_ends", ends(transport.open_sides))
            .set("incoming", ends(transport.incoming));
        return result;
    }

    void sweep(int axis, bool push, float keep) const {
        if (transport.note_outflow &&
            transport.open_sides[2 * axis] + transport.open_sides[2 * axis + 1] > 0) {
            Pass spill = pass(push ? Job::push_spill_totals : Job::pull_spill_totals, axis);
            engine.reader.later(spill, {{0, 0}, {field.lattice.cells()[1 - axis], 2}},
                                transport.note_outflow);
        }
        pass(push ? Job::push : Job::pull, axis)
            .set("keep", keep)
            .over(field, engine.spare_for(field));
    }
};

} // namespace

cpu::Substeps remap(DeviceMemory& engine, DeviceField& field, const Transport& transport,
                    bool x_first) {
    const Grid& flow = engine.host.setup.flow;
    const Grid& grid = field.lattice.grid;
    const bool by_cells = engine.solids || engine.host.setup.has_open_side();
    Speeds speeds = find_passage(engine);
    Reader::Totals coarse(0);
    Reader::Totals fine(0);
    find_steepest(engine, speeds, flow, coarse);
    if (grid != flow) speeds = refine(engine, speeds, field.lattice, by_cells);
    const bool refined = grid != flow && by_cells;
    if (refined) find_steepest(engine, speeds, grid, fine);
    engine.reader.settle();

    const cpu::Substeps substeps(refined ? fine.x : coarse.x,
                                 refined ? fine.y / grid.h : coarse.y / flow.h, coarse.z / flow.h,
                                 transport.dt, grid.h);
    const Remapping remapping{engine, field, transport, speeds, substeps};
    for (int i = 0; i < substeps.count; ++i) {
        const int axis = (i + (x_first ? 0 : 1)) % 2;
        remapping.sweep(axis, false, 1);
        remapping.sweep(1 - axis, true, i == substeps.count - 1 ? transport.keep : 1);
    }
    return substeps;
}

} // namespace whorl::gpu
