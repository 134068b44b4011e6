#include "gpu/forces.h"

#include "cpu/solids/bodies.h"
#include "cpu/world/body_forces.h"
#include "gpu/measure.h"
#include "scene/edges.h"

#include <cmath>

namespace whorl::gpu {
namespace {

void drag_velocity(Engine& engine, const Scene& scene) {
    const Vec2 wind = scene.forces.wind;
    const double rate = wind == Vec2(0, 0) ? 0 : scene.forces.wind_rate;
    if (rate == 0 && !engine.solids) return;
    fetch_cut_samples(engine);
    cpu::stick_to_surfaces(engine.state, scene, engine.host.scratch);
    const auto keep = static_cast<float>(std::exp(-rate * scene.time.step));
    for (const int axis : {0, 1})
        engine.component_pass(Job::drag, axis)
            .set("h", engine.host.layout.flow.h)
            .set("dt", scene.time.step)
            .set("viscosity", scene.fluid.viscosity)
            .set("keep", keep)
            .set("gain", wind[axis] * (1.0 - keep))
            .over(engine.fields.velocity.at(axis), engine.spare[0]);
}

/// The component across the side goes last, since both are slowed by what it was.
void slow_backflow(Engine& engine, int side, double dt) {
    const int axis = side / 2;
    const Grid& grid = engine.host.layout.flow;
    const int cell = side % 2 * (Lattice{grid}.cells()[axis] - 1);
    const int face = engine.host.layout.staggered && side % 2 == 0 ? 1 : cell;
    for (const int component : {1 - axis, axis}) {
        const int line = component == axis ? face : cell;
        Patch patch = Patch::all_of(grid);
        patch.low[axis] = line, patch.high[axis] = line + 1;
        engine.component_pass(Job::backflow, component)
            .read("across", engine.fields.velocity.at(axis))
            .set("axis", unit_along(axis))
            .set("line", line)
            .set("face", face)
            .set("aside", engine.host.layout.staggered && component != axis ? -unit_along(component)
                                                                            : glm::ivec2(0))
            .set("rate", (side % 2 == 0 ? dt : -dt) / grid.h / 2)
            .within(patch, engine.fields.velocity.at(component), engine.spare[0]);
    }
}

/// The host integrates it, from the samples along the outflows.
void find_outside_pressure(Engine& engine, const Scene& scene, const Field& load,
                           double reference) {
    cpu::Scratch& host = engine.host.scratch;
    const Grid& grid = engine.host.layout.flow;
    for (int side = 0; side < 4; ++side) {
        if (sides_of(scene).at(side)->kind != EdgeKind::outflow) continue;
        const int axis = side / 2;
        std::vector<glm::ivec2> cells;
        cpu::for_faces_on(side, grid, [&](glm::ivec2 face) {
            cells.push_back(face), cells.push_back(face - unit_along(axis));
        });
        engine.reader.fetch(load, cells, {&*host.load, 1});
        engine.reader.fetch(engine.fields.velocity.at(axis), cells,
                            {&engine.state.velocity.at(axis), 1});
    }
    host.outside_pressure->integrate(*host.load, engine.state.velocity, scene, reference);
    const cpu::Field& pressure = host.outside_pressure->field();
    engine.outside_pressure.upload(
        {pressure.row(-1) - 1, grid.columns + 2, grid.rows + 2, pressure.stride()});
    cpu::feel_outside_pressure(engine.state, scene.time.step, host);
}

/// The load goes where the pressure's right-hand side will be next.
const gl::Target& weigh_fluid(Engine& engine, const Scene& scene) {
    const Fields& fields = engine.fields;
    const double reference = cpu::reference_temperature(
        engine.state, scene, [&] { return range_of(engine, *fields.temperature); });
    engine.state.equation_holds = false;
    engine.kit.pass(Job::weigh, {engine.host.layout.flow, engine.host.layout.mirrored()})
        .read("ink", scene.ink.weight != 0 ? fields.ink : fields.pressure)
        .read("temperature", fields.temperature ? *fields.temperature : fields.pressure)
        .set("ink_scale", scene.ink.scale)
        .set("ink_weight", scene.ink.weight)
        .set("expansion", scene.heat.expansion)
        .set("reference", engine.state.temperature_scale.stored(reference))
        .into(engine.b.sheet);
    if (engine.host.layout.hydrostatic_outflow)
        find_outside_pressure(engine, scene, engine.b, reference);
    return engine.b.sheet;
}

using Swings = std::array<glm::vec4, cpu::Eddies::count / 4>;

/// Buoyancy acts for `dt`, which is zero if there is no `load`.
void accelerate(Engine& engine, Vec2 gravity, double dt, const gl::Target& load,
                const Swings* swings) {
    constexpr int rows = std::tuple_size_v<Swings>;
    const cpu::Layout& layout = engine.host.layout;
    const Vec2 gain = gravity * dt;
    const double per_rise =
        layout.hydrostatic_outflow ? dt / layout.flow.h / (layout.staggered ? 1 : 2) : 0;
    for (const int axis : {0, 1}) {
        Field& component = engine.fields.velocity.at(axis);
        Pass pass = engine.component_pass(Job::accelerate, axis);
        if (swings) pass.set("swings", std::span<const glm::vec4>(*swings));
        pass.read("load", gain[axis] != 0 ? load : component.sheet)
            .set("pull", gain[axis])
            .read("outside_pressure", engine.outside_pressure)
            .set("per_rise", per_rise)
            .read("eddies", engine.eddies)
            .set("first_row", 2 * rows * axis)
            .set("eddy_rows", swings ? rows : 0)
            .over(component, engine.spare[0]);
    }
}

} // namespace

void confine(Engine& engine, double amount) {
    gl::Target& spin = engine.spare[1];
    engine.pass(Job::curl, {engine.host.layout.flow, engine.host.layout.mirrored()}).into(spin);
    for (const int axis : {0, 1})
        engine.component_pass(Job::confine, axis)
            .read("spin", spin)
            .set("amount", amount)
            .over(engine.fields.velocity.at(axis), engine.spare[0]);
}

void pin_velocity(Engine& engine) {
    accelerate(engine, {0, 0}, 0, engine.spare[1], nullptr);
}

void add_body_forces(Engine& engine, const Scene& scene) {
    const double dt = scene.time.step;
    drag_velocity(engine, scene);
    for (int side = 0; side < 4; ++side)
        if (sides_of(scene).at(side)->kind == EdgeKind::outflow) slow_backflow(engine, side, dt);
    const bool buoyant = engine.host.layout.buoyant;
    const std::optional<cpu::Eddies>& eddies = engine.host.scratch.eddies;
    if (!buoyant && !eddies && !engine.solids) return;
    const gl::Target& load = buoyant ? weigh_fluid(engine, scene) : engine.spare[1];
    Swings swings{};
    for (int k = 0; k < cpu::Eddies::count && eddies; ++k)
        swings.at(k / 4)[k % 4] = static_cast<float>(dt * scene.forces.turbulence *
                                                     eddies->swing(k, engine.state.time - dt / 2));
    accelerate(engine, scene.forces.gravity, buoyant ? dt : 0, load, eddies ? &swings : nullptr);
}

void fetch_cut_samples(Engine& engine) {
    for (std::size_t k = 0; k < 2 && engine.solids; ++k)
        engine.reader.fetch(engine.fields.velocity.at(k), engine.solids->cut_samples.at(k),
                            {&engine.state.velocity.at(k), 1});
}

} // namespace whorl::gpu
