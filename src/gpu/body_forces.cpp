// The GPU's operations for the body forces and the solids.
#include "cpu/backend/cpu_backend.h"
#include "gpu/gpu_backend.h"
#include "method/bodies/fluid_forces.h"

#include <limits>

namespace whorl::gpu {
namespace {

using EddyAmplitudes = std::array<glm::vec4, Eddies::count / 4>;

/// The normal component goes last, since both are slowed by the value that it had.
void damp_backflow_at(DeviceMemory& memory, int side, double dt) {
    const int axis = side / 2;
    const Grid& grid = memory.host.setup.flow;
    const bool staggered = memory.host.setup.staggered;
    const int cell = side % 2 * (Lattice{grid}.cells()[axis] - 1);
    const int face = staggered && side % 2 == 0 ? 1 : cell;
    for (const int component : {1 - axis, axis}) {
        const int line = component == axis ? face : cell;
        Patch patch = Patch::all_of(grid);
        patch.low[axis] = line, patch.high[axis] = line + 1;
        memory.component_pass(Job::backflow, component)
            .read("across", memory.fields.velocity.at(axis))
            .set("axis", unit_along(axis))
            .set("line", line)
            .set("face", face)
            .set("aside", staggered && component != axis ? -unit_along(component) : glm::ivec2(0))
            .set("rate", (side % 2 == 0 ? dt : -dt) / grid.h / 2)
            .within(patch, memory.fields.velocity.at(component), memory.spare[0]);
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
        memory.reader.fetch(anomaly, cells, {&*memory.host.derived.density_anomaly, 1});
        memory.reader.fetch(memory.fields.velocity.at(axis), cells,
                            {&memory.state.velocity.at(axis), 1});
    }
}

/// Buoyancy acts for `dt`, which is zero if there is none. The pass also imposes the solids'
/// velocity.
void run_acceleration(DeviceMemory& memory, Vec2 gravity, double dt, const EddyAmplitudes* eddies) {
    constexpr int rows = std::tuple_size_v<EddyAmplitudes>;
    const Discretization& setup = memory.host.setup;
    const Vec2 gain = gravity * dt;
    const double per_rise =
        setup.hydrostatic_outflow ? dt / setup.flow.h / (setup.staggered ? 1 : 2) : 0;
    for (const int axis : {0, 1}) {
        DeviceField& component = memory.fields.velocity.at(axis);
        Pass pass = memory.component_pass(Job::accelerate, axis);
        if (eddies) pass.set("swings", std::span<const glm::vec4>(*eddies));
        pass.read("load", gain[axis] != 0 ? memory.b.sheet : component.sheet)
            .set("pull", gain[axis])
            .read("outside_pressure", memory.outside_pressure)
            .set("per_rise", per_rise)
            .read("eddies", memory.eddies)
            .set("first_row", 2 * rows * axis)
            .set("eddy_rows", eddies ? rows : 0)
            .over(component, memory.spare[0]);
    }
}

} // namespace

void GpuBackend::update_tables() {
    cpu::CpuBackend(memory_.host).update_tables();
    memory_.update_tables();
}

void GpuBackend::extend_pressure_into_solids() {
    download(fields_.pressure.sheet, {&state_.pressure, 1});
    cpu::CpuBackend(memory_.host).extend_pressure_into_solids();
    upload({&state_.pressure, 1}, fields_.pressure);
}

void GpuBackend::fill_velocity_ghosts() {
    for (DeviceField& component : fields_.velocity)
        passes_.combine(component, memory_.spare[0], 1, component.sheet, 0);
}

void GpuBackend::impose_solid_velocity() {
    run_acceleration(memory_, {0, 0}, 0, nullptr);
}

void GpuBackend::confine_vorticity(double amount) {
    gl::RenderTarget& vorticity = memory_.spare[1];
    memory_.pass(Job::curl, {setup_.flow, setup_.neumann_boundary()}).into(vorticity);
    for (const int axis : {0, 1})
        memory_.component_pass(Job::confine, axis)
            .read("spin", vorticity)
            .set("amount", amount)
            .over(fields_.velocity.at(axis), memory_.spare[0]);
}

// The host applies the wall friction to its copy of the cut samples, for the forces on the bodies.
void GpuBackend::apply_friction(double viscosity, double dt, const Relaxing& relaxing) {
    if (!relaxing.acts && !derived_.solids) return;
    if (derived_.solids)
        read_back_cut_samples(), wall_friction(state_, *derived_.solids, viscosity, dt);
    for (const int axis : {0, 1})
        memory_.component_pass(Job::drag, axis)
            .set("h", setup_.flow.h)
            .set("dt", dt)
            .set("viscosity", viscosity)
            .set("keep", relaxing.retained)
            .set("gain", relaxing.gain[axis])
            .over(fields_.velocity.at(axis), memory_.spare[0]);
}

void GpuBackend::damp_backflow(double dt) {
    for (int side = 0; side < 4; ++side)
        if (setup_.pressure_boundary.is_dirichlet(side)) damp_backflow_at(memory_, side, dt);
}

// The anomaly goes where the pressure's right-hand side will be next. Each pass adds one term.
double GpuBackend::sum_density_anomaly(std::span<const DensityTerm> terms) {
    for (const DensityTerm& term : terms) {
        const DeviceField& field = fields_.scalars[term.scalar->index].value();
        passes_.pass(Job::weigh, {setup_.flow, setup_.neumann_boundary()})
            .read("earlier", memory_.b)
            .set("adds", &term != terms.data())
            .read("scalar", field)
            .set("channels", static_cast<int>(term.scalar->channels.size()))
            .set("refinement", field.lattice.grid.rows / setup_.flow.rows)
            .set("coefficient", term.coefficient)
            .set("reference", term.reference)
            .into(memory_.spare[0]);
        std::swap(memory_.b.sheet, memory_.spare[0]);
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
            static_cast<float>(dt * forces.turbulence * derived_.eddies->swing(k, forces.time));
    run_acceleration(memory_, forces.gravity, setup_.buoyant ? dt : 0,
                     derived_.eddies ? &amplitudes : nullptr);
}

} // namespace whorl::gpu
