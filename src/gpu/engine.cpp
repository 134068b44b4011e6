#include "gpu/engine.h"

#include <glm/vector_relational.hpp>

#include <algorithm>
#include <bit>
#include <utility>

namespace whorl::gpu {
namespace {

Field field_like(Kit& kit, const cpu::Field& field, bool is_ink = false) {
    return kit.field({field.grid(), field.boundary(), is_ink});
}

/// In the order of `Fields::all`.
std::vector<std::span<cpu::Field>> channels_of(cpu::State& state) {
    std::vector<std::span<cpu::Field>> all{
        {state.velocity.data(), 1}, {&state.velocity[1], 1}, {&state.pressure, 1}, state.ink};
    if (state.temperature) all.emplace_back(&*state.temperature, 1);
    if (state.swell) all.emplace_back(&*state.swell, 1);
    return all;
}

/// As shaders/passes/accelerate.glsl reads it, for one component after the other.
void upload_eddies(const cpu::Eddies& eddies, const Grid& grid, gl::Texture& table) {
    constexpr int rows = cpu::Eddies::count / 4;
    const std::ptrdiff_t width = std::max(grid.columns, grid.rows);
    std::vector<glm::vec4> texels(width * 4 * rows, glm::vec4(0));
    for (const int axis : {0, 1}) {
        for (int k = 0; k < cpu::Eddies::count; ++k) {
            glm::vec4* const along = &texels[(2 * rows * axis + k / 4) * width];
            for (int x = 0; x < grid.columns; ++x) along[x][k % 4] = eddies.along(k, axis)[x];
            for (int y = 0; y < grid.rows; ++y)
                along[rows * width + y][k % 4] = eddies.height(k, axis, y);
        }
    }
    table.upload({&texels.front().x, static_cast<int>(width), 4 * rows, width}, GL_RGBA);
}

} // namespace

Fields::Fields(Kit& kit, const cpu::State& state)
    : velocity{field_like(kit, state.velocity[0]), field_like(kit, state.velocity[1])},
      pressure(field_like(kit, state.pressure)), ink(field_like(kit, state.ink[0], true)) {
    if (state.temperature) temperature = field_like(kit, *state.temperature);
    if (state.swell) swell = field_like(kit, *state.swell);
}

std::vector<Field*> Fields::all() {
    std::vector<Field*> all{velocity.data(), &velocity[1], &pressure, &ink};
    if (temperature) all.push_back(&*temperature);
    if (swell) all.push_back(&*swell);
    return all;
}

Engine::Engine(Device& device, cpu::Memory& memory, Scene::Gpu settings)
    : host(memory), state(memory.state), kit(device, host.layout, settings),
      reader(kit, host.layout.ink),
      fields(kit, state), spare{kit.sheet(host.layout.flow), kit.sheet(host.layout.flow),
                                kit.sheet(host.layout.flow)},
      x(field_like(kit, state.pressure)), b(field_like(kit, state.pressure)),
      weights(weight_table(kit, host.scratch.equation.poisson)), eddies(kit.table({1, 1}, GL_R32F)),
      outside_pressure(kit.table(
          host.layout.hydrostatic_outflow ? x.lattice.cells() + 2 : glm::ivec2(1), GL_R32F)) {
    const cpu::Layout& layout = host.layout;
    if (layout.guarded) before.emplace(kit, state);
    spare_ink.push_back(kit.sheet(layout.ink, true));
    if (layout.ink_scheme == Advection::maccormack || layout.ink_spreads)
        spare_ink.push_back(kit.sheet(layout.ink, true));
    if (layout.ink_scheme == Advection::conservative && layout.ink != layout.flow)
        for (int axis = 0; axis < 2; ++axis) ink_speeds.push_back(kit.sheet(layout.ink));
    if (host.scratch.multigrid)
        multigrid.emplace(kit, *host.scratch.multigrid, host.scratch.equation);
    if (multigrid && layout.solids) descent.emplace(kit, x.lattice);
    if (layout.stiff.any()) diffusion.emplace(kit, layout, host.scratch.diffusion);
    if (layout.solids) solids.emplace(kit, x.lattice);
    if (layout.solids || layout.extras.swell)
        regions.emplace(kit, reader, host.scratch.regions, layout.flow);
}

void Engine::upload() {
    state.level_pressure();
    const auto channels = channels_of(state);
    for (std::size_t k = 0; k < channels.size(); ++k) gpu::upload(channels[k], *fields.all()[k]);
    state.equation_holds = false;
    state.drop_solve();
    if (before) keep_as_before();
}

void Engine::download() {
    const auto channels = channels_of(state);
    for (std::size_t k = 0; k < channels.size(); ++k)
        gpu::download(fields.all()[k]->sheet, channels[k]);
    if (!state.equation_holds) return;
    gpu::download(x.sheet, host.scratch.equation.x);
    gpu::download(b.sheet, host.scratch.equation.b);
}

void Engine::keep_as_before() {
    static_cast<cpu::Records&>(*host.before) = state;
    const std::vector<Field*> now = fields.all();
    for (std::size_t k = 0; k < now.size(); ++k)
        copy(kit.device, now[k]->sheet, before->all()[k]->sheet, now[k]->lattice.with_ghosts());
}

void Engine::go_back(const Scene& scene) {
    std::swap(fields, *before);
    static_cast<cpu::Records&>(state) = *host.before;
    host.follow(scene);
    follow(scene);
    state.equation_holds = false;
    state.drop_solve();
    keep_as_before();
}

void Engine::follow(const Scene& scene) {
    const auto time = std::bit_cast<std::uint64_t>(state.time);
    kit.seed = static_cast<int>(time * 0x9e3779b97f4a7c15 >> 33);
    if (solids) follow_solids();
    const std::pair made_with(scene.forces.eddy_size, scene.seed);
    if (host.scratch.eddies && std::exchange(eddies_made_with_, made_with) != made_with)
        upload_eddies(*host.scratch.eddies, host.layout.flow, eddies);
}

void Engine::follow_solids() {
    const cpu::Solids& now = *host.scratch.solids;
    const std::optional<std::uint64_t> seen = std::exchange(placings_, now.placings);
    if (seen == now.placings) return;
    const Patch patch =
        seen == now.placings - 1 ? now.outline.touched() : Patch::all_of(x.lattice.grid);
    if (any(greaterThanEqual(patch.low, patch.high))) return; // They are all outside the box.
    solids->update(now, patch);
    upload_weights(host.scratch.equation.poisson, patch, *weights);
    if (multigrid) multigrid->reweigh(patch);
    if (diffusion) diffusion->reweigh(patch, host.layout.flow);
    regions->update();
}

Pass Engine::pass(Job job, const Lattice& lattice) const {
    Pass pass = kit.pass(job, lattice);
    pass.read("u", fields.velocity[0]).read("v", fields.velocity[1]);
    if (solids)
        pass.read("faces", solids->faces)
            .read("closed_sides", solids->closed_sides)
            .read("clearances", solids->clearances);
    return pass;
}

Pass Engine::component_pass(Job job, int axis) const {
    const Field& component = fields.velocity.at(axis);
    Pass result = pass(job, component.lattice);
    result.read("field", component).set("axis", unit_along(axis));
    if (solids) result.read("surface", solids->surfaces.at(axis));
    return result;
}

} // namespace whorl::gpu
