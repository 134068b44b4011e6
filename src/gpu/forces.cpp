#include "gpu/forces.h"

#include "core/edges.h"
#include "cpu/solids/bodies.h"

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
            .set("rate", (side % 2 == 0 ? dt : -dt) / grid.h / 2)
            .within(patch, engine.fields.velocity.at(component), engine.spare[0]);
    }
}

void weigh_fluid(Engine& engine, const Scene& scene, gl::Target& load) {
    const Fields& fields = engine.fields;
    engine.kit.pass(Job::weigh, {engine.host.layout.flow, engine.host.layout.mirrored()})
        .read("ink", scene.ink.weight != 0 ? fields.ink : fields.pressure)
        .read("temperature", fields.temperature ? *fields.temperature : fields.pressure)
        .set("ink_scale", scene.ink.scale)
        .set("ink_weight", scene.ink.weight)
        .set("expansion", scene.heat.expansion)
        .into(load);
}

using Swings = std::array<glm::vec4, cpu::Eddies::count / 4>;

/// `gain` is what gravity adds to a load of 1.
void accelerate(Engine& engine, Vec2 gain, const gl::Target& load, const Swings* swings) {
    constexpr int rows = std::tuple_size_v<Swings>;
    for (const int axis : {0, 1}) {
        Field& component = engine.fields.velocity.at(axis);
        Pass pass = engine.component_pass(Job::accelerate, axis);
        if (swings) pass.set("swings", std::span<const glm::vec4>(*swings));
        pass.read("load", gain[axis] != 0 ? load : component.sheet)
            .set("pull", gain[axis])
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
    accelerate(engine, {0, 0}, engine.spare[1], nullptr);
}

void add_body_forces(Engine& engine, const Scene& scene) {
    const double dt = scene.time.step;
    drag_velocity(engine, scene);
    for (int side = 0; side < 4; ++side)
        if (sides_of(scene).at(side)->kind == EdgeKind::outflow) slow_backflow(engine, side, dt);
    const bool buoyant = engine.host.layout.buoyant;
    const std::optional<cpu::Eddies>& eddies = engine.host.scratch.eddies;
    if (!buoyant && !eddies && !engine.solids) return;
    if (buoyant) weigh_fluid(engine, scene, engine.spare[1]);
    Swings swings{};
    for (int k = 0; k < cpu::Eddies::count && eddies; ++k)
        swings.at(k / 4)[k % 4] = static_cast<float>(dt * scene.forces.turbulence *
                                                     eddies->swing(k, engine.state.time - dt / 2));
    accelerate(engine, scene.forces.gravity * (buoyant ? dt : 0), engine.spare[1],
               eddies ? &swings : nullptr);
}

void fetch_cut_samples(Engine& engine) {
    for (std::size_t k = 0; k < 2 && engine.solids; ++k)
        engine.reader.fetch(engine.fields.velocity.at(k), engine.solids->cut_samples.at(k),
                            {&engine.state.velocity.at(k), 1});
}

} // namespace whorl::gpu
