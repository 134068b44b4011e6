#include "gpu/backend/device_memory.h"

#include "scene/advection_schemes.h"

#include <glm/vector_relational.hpp>

#include <algorithm>
#include <bit>
#include <utility>

namespace whorl::gpu {
namespace {

DeviceField field_like(PassFactory& passes, const Field& field, bool is_rgb = false) {
    return passes.field({field.grid(), field.boundary(), is_rgb});
}

/// Fills the table that body_forces.glsl reads: the rows for u, and then those for v.
void upload_eddies(const Eddies& eddies, const Grid& grid, gl::Texture& table) {
    constexpr int rows = Eddies::count / 4;
    const std::ptrdiff_t width = std::max(grid.columns, grid.rows);
    std::vector<glm::vec4> texels(width * 4 * rows, glm::vec4(0));
    for (const int axis : {0, 1}) {
        for (int k = 0; k < Eddies::count; ++k) {
            glm::vec4* const along = &texels[(2 * rows * axis + k / 4) * width];
            for (int x = 0; x < grid.columns; ++x) along[x][k % 4] = eddies.x_factors(k, axis)[x];
            for (int y = 0; y < grid.rows; ++y)
                along[rows * width + y][k % 4] = eddies.row_factor(k, axis, y);
        }
    }
    table.upload({&texels.front().x, static_cast<int>(width), 4 * rows, width}, GL_RGBA);
}

} // namespace

DeviceFields::DeviceFields(PassFactory& passes, const State& state)
    : velocity{field_like(passes, state.velocity[0]), field_like(passes, state.velocity[1])},
      pressure(field_like(passes, state.pressure)) {
    for (const Scalar& scalar : state.scalars)
        scalars[scalar.index] =
            field_like(passes, scalar.channels[0], scalar.spec().is_on_fine_grid());
    if (state.divergence_source) divergence_source = field_like(passes, *state.divergence_source);
}

DeviceMemory::DeviceMemory(Device& device, cpu::Memory& memory, Scene::Gpu settings)
    : host(memory), state(memory.state), passes(device, host.setup, settings),
      readback(passes, host.setup.fine), fields(passes, state),
      spare{passes.field_target(host.setup.flow), passes.field_target(host.setup.flow),
            passes.field_target(host.setup.flow)},
      x(field_like(passes, state.pressure)), b(field_like(passes, state.pressure)),
      weights(weight_table(passes, host.pressure.equation.poisson)),
      eddies(passes.table({1, 1}, GL_R32F)),
      outside_pressure(passes.table(
          host.setup.hydrostatic_outflow ? x.spec.cells() + 2 : glm::ivec2(1), GL_R32F)) {
    const Discretization& setup = host.setup;
    if (setup.can_blow_up) rollback_copy.emplace(passes, state);
    spare_rgb.push_back(passes.field_target(setup.fine, true));
    if (scheme_of(setup.scalar_scheme).needs_predictor ||
        std::ranges::any_of(setup.scalars, [](const ScalarSetup& one) {
            return one.spec().is_on_fine_grid() && one.diffusion != DiffusionSolver::none;
        }))
        spare_rgb.push_back(passes.field_target(setup.fine, true));
    if (setup.scalar_scheme == Advection::conservative && setup.fine != setup.flow)
        for (int axis = 0; axis < 2; ++axis) fine_fluxes.push_back(passes.field_target(setup.fine));
    if (host.pressure.multigrid)
        multigrid.emplace(passes, *host.pressure.multigrid, host.pressure.equation);
    if (multigrid && setup.has_solids) cg.emplace(passes, x.spec);
    if (setup.diffuses_by_multigrid()) diffusion.emplace(passes, host);
    if (setup.has_solids) solids.emplace(passes, x.spec);
    if (setup.has_solids || setup.additions.divergence_source)
        regions.emplace(passes, readback, host.derived.regions, setup.flow);
}

void DeviceMemory::upload() {
    state.pressure_without_mean();
    fields.for_each(state, [](DeviceField& to, auto channels) { gpu::upload(channels, to); });
    state.discard_solve();
    if (rollback_copy) keep_rollback_copy();
}

void DeviceMemory::download() {
    fields.for_each(state,
                    [](DeviceField& from, auto channels) { gpu::download(from.target, channels); });
    if (!state.solve.assembled) return;
    gpu::download(x.target, host.pressure.equation.x);
    gpu::download(b.target, host.pressure.equation.b);
}

void DeviceMemory::keep_rollback_copy() {
    static_cast<Records&>(*host.rollback_copy) = state;
    std::vector<DeviceField*> copies;
    rollback_copy->for_each(state, [&](DeviceField& field, auto) { copies.push_back(&field); });
    auto to = copies.begin();
    fields.for_each(state, [&](DeviceField& from, auto) {
        copy(passes.device, from.target, (*to++)->target, from.spec.with_ghosts());
    });
}

void DeviceMemory::roll_back() {
    readback.finish();
    std::swap(fields, *rollback_copy);
    static_cast<Records&>(state) = *host.rollback_copy;
    keep_rollback_copy();
}

void DeviceMemory::copy_edge_values() {
    fields.for_each(
        state, [](DeviceField& to, auto channels) { to.spec.boundary = channels[0].boundary(); });
}

void DeviceMemory::update_tables() {
    copy_edge_values();
    const auto time = std::bit_cast<std::uint64_t>(state.time);
    passes.seed = static_cast<int>(time * 0x9e3779b97f4a7c15 >> 33);
    if (solids) update_solids();
    if (const std::optional<Eddies>& modes = host.derived.eddies;
        modes && std::exchange(eddies_key_, modes->key()) != modes->key())
        upload_eddies(*modes, host.setup.flow, eddies);
}

void DeviceMemory::update_solids() {
    const Solids& now = *host.derived.solids;
    const std::optional<std::uint64_t> seen = std::exchange(solids_revision_, now.revision);
    if (seen == now.revision) return;
    const Patch patch =
        seen == now.revision - 1 ? now.geometry.dirty_patch() : Patch::all_of(x.spec.grid);
    if (any(greaterThanEqual(patch.low, patch.high))) return; // No solid is in the box.
    solids->update(now, patch);
    upload_weights(host.pressure.equation.poisson, patch, *weights);
    if (multigrid) multigrid->update_weights(patch);
    if (diffusion) diffusion->update_weights(patch, host.setup.flow);
    regions->update();
}

Pass DeviceMemory::pass(std::string_view name, const FieldSpec& spec) const {
    Pass pass = passes.pass(name, spec);
    pass.read("u", fields.velocity[0]).read("v", fields.velocity[1]);
    if (solids)
        pass.read("faces", solids->faces)
            .read("surface_flux", solids->surface_flux)
            .read("closed_sides", solids->closed_sides)
            .read("clearances", solids->clearances);
    return pass;
}

Pass DeviceMemory::sums_pass(const DeviceField& field, bool by_channel) const {
    return passes.pass("reduce_sums", field.spec)
        .read("field", field)
        .set("by_channel", by_channel);
}

void DeviceMemory::read_cut_laplacian(Pass& pass, std::optional<int> component) const {
    pass.set("no_slip", component.has_value());
    if (!solids) return;
    const gl::Texture& face_weights =
        component ? solids->face_weights.at(*component) : solids->scalar_face_weights;
    pass.read("face_weights", face_weights)
        .read("walls", component ? solids->walls.at(*component) : face_weights);
}

Pass DeviceMemory::component_pass(std::string_view name, int axis) const {
    const DeviceField& component = fields.velocity.at(axis);
    Pass result = pass(name, component.spec);
    result.read("field", component).set("axis", unit_along(axis));
    if (solids) result.read("walls", solids->walls.at(axis));
    return result;
}

} // namespace whorl::gpu
