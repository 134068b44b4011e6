// The GPU's operations for the body forces and the solids.
#include "cpu/backend/cpu_backend.h"
#include "gpu/backend/gpu_backend.h"
#include "method/bodies/fluid_forces.h"

#include <limits>

namespace whorl::gpu {
namespace {

using EddyAmplitudes = std::array<glm::vec4, Eddies::count / 4>;

/// The normal component goes last, since both components are damped by its old value.
void damp_backflow_at(DeviceMemory& memory, int side, double dt) {
    const int axis = side / 2;
    const Grid& grid = memory.host.setup.flow;
    const bool staggered = memory.host.setup.staggered;
    const int cell = side % 2 * (FieldSpec{grid}.cells()[axis] - 1);
    const int face = staggered && side % 2 == 0 ? 1 : cell;
    for (const int component : {1 - axis, axis}) {
        const int index = component == axis ? face : cell;
        Patch patch = Patch::all_of(grid);
        patch.low[axis] = index, patch.high[axis] = index + 1;
        memory.component_pass("damp_backflow", component)
            .read("normal_velocity", memory.fields.velocity.at(axis))
            .set("axis", unit_along(axis))
            .set("damped_index", index)
            .set("face_index", face)
            .set("to_other_cell",
                 staggered && component != axis ? -unit_along(component) : glm::ivec2(0))
            .set("rate", (side % 2 == 0 ? dt : -dt) / grid.h / 2)
            .update_patch(patch, memory.fields.velocity.at(component), memory.spare[0]);
    }
}

/// Downloads what the host needs for the hydrostatic pressure outside the outflows.
void read_back_outflows(DeviceMemory& memory, const DeviceField& anomaly) {
    for (int side = 0; side < 4; ++side) {
        if (!memory.host.setup.pressure_boundary.is_dirichlet(side)) continue;
        const int axis = side / 2;
        std::vector<glm::ivec2> cells;
        for_faces_on(side, memory.host.setup.flow, [&](glm::ivec2 face) {
            cells.push_back(face), cells.push_back(face - unit_along(axis));
        });
        memory.readback.download_cells(anomaly, cells, {&*memory.host.derived.density_anomaly, 1});
        memory.readback.download_cells(memory.fields.velocity.at(axis), cells,
                                       {&memory.state.velocity.at(axis), 1});
    }
}

/// Adds buoyancy for `dt`, which may be zero, and any eddies. It also imposes the solids' velocity.
void add_body_forces(DeviceMemory& memory, Vec2 gravity, double dt, const EddyAmplitudes* eddies) {
    constexpr int rows = std::tuple_size_v<EddyAmplitudes>;
    const Discretization& setup = memory.host.setup;
    const Vec2 gravity_dt = gravity * dt;
    const double gradient_factor =
        setup.hydrostatic_outflow ? dt / setup.flow.h / (setup.staggered ? 1 : 2) : 0;
    for (const int axis : {0, 1}) {
        DeviceField& component = memory.fields.velocity.at(axis);
        Pass pass = memory.component_pass("body_forces", axis);
        if (eddies) pass.set("amplitudes", std::span<const glm::vec4>(*eddies));
        pass.read("anomaly", gravity_dt[axis] != 0 ? memory.b.target : component.target)
            .set("gravity_dt", gravity_dt[axis])
            .read("outside_pressure", memory.outside_pressure)
            .set("gradient_factor", gradient_factor)
            .read("eddies", memory.eddies)
            .set("first_row", 2 * rows * axis)
            .set("eddy_rows", eddies ? rows : 0)
            .update(component, memory.spare[0]);
    }
}

} // namespace

void GpuBackend::update_tables() {
    cpu::CpuBackend(memory_.host).update_tables();
    memory_.update_tables();
}

void GpuBackend::extend_pressure_into_solids() {
    download(fields_.pressure.target, {&state_.pressure, 1});
    cpu::CpuBackend(memory_.host).extend_pressure_into_solids();
    upload({&state_.pressure, 1}, fields_.pressure);
}

void GpuBackend::fill_velocity_ghosts() {
    for (DeviceField& component : fields_.velocity)
        passes_.combine(component, memory_.spare[0], 1, component.target, 0);
}

void GpuBackend::impose_edge_values() {
    cpu::CpuBackend(memory_.host).impose_edge_values(); // Some operators run on the host.
    memory_.copy_edge_values();
    for (DeviceField& component : fields_.velocity)
        if (!state_.velocity_as_loaded)
            passes_.combine_pass(component, glm::vec4(1), component.target, 0, 0)
                .update(component, memory_.spare[0], ComputedGhosts::outflow_faces);
    for (Scalar& scalar : state_.scalars)
        if (scalar.boundary.is_inhomogeneous()) add_constant(scalar, 0);
}

void GpuBackend::impose_solid_velocity() {
    add_body_forces(memory_, {0, 0}, 0, nullptr);
}

void GpuBackend::confine_vorticity(double amount) {
    gl::RenderTarget& vorticity = memory_.spare[1];
    memory_.pass("vorticity", {setup_.flow, setup_.neumann_boundary()}).write(vorticity);
    for (const int axis : {0, 1})
        memory_.component_pass("confine_vorticity", axis)
            .read("vorticity", vorticity)
            .set("amount", amount)
            .update(fields_.velocity.at(axis), memory_.spare[0]);
}

// The host applies the wall friction to its copy of the cut samples, for the forces on the bodies.
void GpuBackend::apply_friction(double viscosity, double dt, const Damping& damping) {
    if (!damping.acts && !derived_.solids) return;
    if (derived_.solids)
        read_back_cut_samples(), wall_friction(state_, *derived_.solids, viscosity, dt);
    for (const int axis : {0, 1})
        memory_.component_pass("friction", axis)
            .set("h", setup_.flow.h)
            .set("dt", dt)
            .set("viscosity", viscosity)
            .set("retained", damping.retained)
            .set("gain", damping.gain[axis])
            .update(fields_.velocity.at(axis), memory_.spare[0]);
}

void GpuBackend::damp_backflow(double dt) {
    for (int side = 0; side < 4; ++side)
        if (setup_.pressure_boundary.is_dirichlet(side)) damp_backflow_at(memory_, side, dt);
}

// The anomaly is stored in b, which is free until the projection. Each pass adds one term.
double GpuBackend::sum_density_anomaly(std::span<const DensityTerm> terms) {
    for (const DensityTerm& term : terms) {
        const DeviceField& field = fields_.scalars[term.scalar->index].value();
        passes_.pass("density_anomaly", {setup_.flow, setup_.neumann_boundary()})
            .read("earlier_terms", memory_.b)
            .set("adds", &term != terms.data())
            .read("scalar", field)
            .set("channels", static_cast<int>(term.scalar->channels.size()))
            .set("ratio", field.spec.grid.rows / setup_.flow.rows)
            .set("coefficient", term.coefficient)
            .set("reference", term.reference)
            .write(memory_.spare[0]);
        std::swap(memory_.b.target, memory_.spare[0]);
    }
    if (setup_.hydrostatic_outflow) read_back_outflows(memory_, memory_.b);
    return std::numeric_limits<double>::max(); // The split step needs no tighter bound.
}

void GpuBackend::accelerate(const BodyForces& forces, double dt) {
    if (derived_.outside_pressure) {
        const Field& pressure = derived_.outside_pressure->field();
        memory_.outside_pressure.upload(
            {pressure.row(-1) - 1, pressure.columns() + 2, pressure.rows() + 2, pressure.stride()});
    }
    EddyAmplitudes amplitudes{};
    for (int k = 0; k < Eddies::count && derived_.eddies; ++k)
        amplitudes.at(k / 4)[k % 4] =
            static_cast<float>(dt * forces.turbulence * derived_.eddies->amplitude(k, forces.time));
    add_body_forces(memory_, forces.gravity, setup_.buoyant ? dt : 0,
                    derived_.eddies ? &amplitudes : nullptr);
}

} // namespace whorl::gpu
