// The CPU's operations for the Runge-Kutta step.
#include "cpu/advection/runge_kutta_stage.h"
#include "cpu/advection/upwind.h"
#include "cpu/backend/cpu_backend.h"
#include "cpu/fields/combine.h"
#include "cpu/fields/reductions.h"
#include "cpu/fields/vorticity_confinement.h"

#include <algorithm>

namespace whorl::cpu {

double CpuBackend::max_speed() {
    return max_speed_sum(state_.velocity, workers_);
}

double CpuBackend::max_stage_speed() {
    return max_speed_sum(last_stage_, workers_);
}

// The gain in energy is convex in the force, so a fraction of it gains at most that fraction.
void CpuBackend::confine_within_dissipation(double amount, double viscosity, double dt) {
    VelocityBuffers& buffers = memory_.velocity;
    Velocity& velocity = state_.velocity;
    Velocity& correction = *buffers.acceleration;
    for (Field& component : correction) component.clear();
    if (buffers.upwind)
        add_upwind_correction(correction, correction, velocity, 0, *buffers.upwind, workers_);
    const double allowed =
        dt * std::max(-measure_power(velocity, correction, viscosity, workers_), 0.0);
    const double energy = measure_flow(velocity, workers_).energy;
    const Velocity& before = buffers.second_spare = velocity;
    add_confinement(velocity, amount, buffers.spare, buffers.spare_cells, workers_);
    const double gained = measure_flow(velocity, workers_).energy - energy;
    if (gained <= allowed) return;
    const auto fraction = static_cast<float>(allowed / gained);
    team_.for_blocks(grid_, [&](Rows rows) {
        for (std::size_t k = 0; k < velocity.size(); ++k)
            blend_rows(velocity[k], before[k], velocity[k], fraction, rows);
    });
}

// The upwind correction is computed twice for three stages: from the starting velocity for the
// first two, and from the second stage for the last. That keeps second order in time, and steady
// flows do not depend on the substep. Chebyshev stages come with so much viscosity that once is
// enough.
void CpuBackend::evaluate_stages(const MomentumStages& stages, const BodyForces& forces,
                                 double force_scale) {
    Velocity& velocity = state_.velocity;
    Velocity& one = memory_.velocity.spare;
    Velocity& other = memory_.velocity.second_spare;
    Velocity& acceleration = *memory_.velocity.acceleration;
    std::optional<UpwindBuffers>& upwind = memory_.velocity.upwind;
    add_acceleration(acceleration, 0, force_scale,
                     stages.with_last_pressure ? &state_.pressure : nullptr, forces);
    add_backflow_damping(acceleration, velocity, memory_.setup.pressure_boundary, force_scale);
    StageEquation equation{stages.diffusion_number,
                           &acceleration,
                           stages.dt,
                           solids_ ? solids_->velocity.data() : nullptr,
                           upwind ? AdvectionForm::advective : AdvectionForm::skew_symmetric,
                           upwind.has_value(),
                           solids_ ? &memory_.derived.stage_impulses : nullptr,
                           stages.set_edges ? &*stages.set_edges : nullptr};
    for (auto& component : memory_.derived.stage_impulses)
        std::ranges::fill(component, SampleImpulse{});
    const double viscosity = stages.diffusion_number * grid_.h * grid_.h / stages.dt;
    if (!upwind || stages.coefficients.is_chebyshev()) {
        if (upwind)
            add_upwind_correction(acceleration, acceleration, velocity, viscosity, *upwind,
                                  workers_);
        last_stage_ = integrate(velocity, one, other, stages.coefficients, equation, workers_);
        return;
    }
    const auto stage = [&](int index) {
        if (stages.set_edges)
            (*stages.set_edges)(index % 2 == 0 ? one : other, stages.coefficients.abscissa(index));
        return [&, index](Rows rows, Strip strip) {
            integrate_rows(velocity, one, other, stages.coefficients, index, equation, rows, strip,
                           workers_);
        };
    };
    // Each sum goes into the field that the stages will overwrite as they last read it.
    equation.acceleration = &other;
    add_upwind_correction(other, acceleration, velocity, viscosity, *upwind, workers_, stage(0));
    const auto second = stage(1);
    team_.for_strips(grid_, [&](Strip strip) {
        for_blocks(grid_, strip.begin, strip.end, [&](Rows rows) { second(rows, strip); });
    });
    equation.acceleration = &one;
    equation.form = stages.last_form;
    add_upwind_correction(one, acceleration, other, viscosity, *upwind, workers_, stage(2));
    last_stage_ = one;
}

void CpuBackend::accept_stages(const MomentumStages& stages) {
    const float weight = stages.coefficients.result_weight();
    team_.for_blocks(grid_, [&](Rows rows) {
        const Row first = rows.first();
        for (int axis = 0; axis < grid_.axes(); ++axis) {
            Field& component = last_stage_[axis];
            const auto gradient = gradient_terms(state_.pressure, memory_.setup.staggered, axis,
                                                 first, stages.with_last_pressure ? stages.dt : 0);
            const std::array terms{gradient[0], gradient[1], Term{component.row(first), weight},
                                   Term{state_.velocity[axis].row(first), 1 - weight}};
            combine_rows(component, std::span(terms).first(weight == 1 ? 3 : 4), 0, rows);
            if (solids_)
                for (const Row row : rows)
                    solids_->velocity[axis].impose_body_velocity(component, row);
            component.fill_ghosts(rows);
        }
    });
    std::ranges::swap_ranges(last_stage_, state_.velocity);
}

} // namespace whorl::cpu
