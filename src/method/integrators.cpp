// The integrators of the incompressible Navier-Stokes equations, at density 1:
//
//     ∂u/∂t + (u·∇)u = −∇p + ν ∇²u + f,    ∇·u = 0
//
// Each line applies one operator, and names the stage that the window shows it under. The operators
// work through a `Backend`, so this code is the same for the CPU and the GPU.
#include "method/bodies/body_motion.h"
#include "method/bodies/fluid_forces.h"
#include "method/combustion/combustion.h"
#include "method/far_field/far_field.h"
#include "method/forces/body_forces.h"
#include "method/formula_values.h"
#include "method/liquid/advection.h"
#include "method/liquid/density.h"
#include "method/liquid/scalars.h"
#include "method/liquid/separation.h"
#include "method/liquid/substep.h"
#include "method/liquid/surface_tension.h"
#include "method/runge_kutta/substep.h"
#include "method/sources/sources.h"
#include "method/statistics.h"
#include "method/step.h"
#include "method/transport/transport.h"

namespace whorl {

// Each term acts by itself for the whole time step, which is first order in time. With a backtrace
// and implicit diffusion it is stable at any CFL number. The body forces come just before the
// projection, so that the pressure can balance them exactly and still fluid stays still.
void split_step(Step& step) {
    step.run(Stage::forces, prescribe_body_velocities, step.interval());
    step.run(Stage::forces, apply_sources, step.interval());
    step.run(Stage::forces, burn_fuel);
    step.run(Stage::forces, confine_vorticity);
    step.run(Stage::forces, relax_far_field);
    if (step.scene().fluid.viscosity > 0) step.run(Stage::diffuse, diffuse_velocity);
    step.run(Stage::advect, advect_velocity);
    step.run(Stage::advect, move_bodies);
    step.run(Stage::advect, apply_body_forces);
    step.project();
    step.run(Stage::correct, apply_step_pressure_to_bodies);
    step.run(Stage::carry, transport_scalars);
    step.run(Stage::carry, average_forces_on_bodies);
    step.run(Stage::carry, gather_statistics);
}

// The step is cut into substeps under the CFL limit. In each, a Runge-Kutta scheme integrates
// advection, viscosity and the body forces together, and one projection follows.
void runge_kutta_step(Step& step) {
    step.run(Stage::forces, prescribe_body_velocities, step.interval());
    step.run(Stage::forces, plan_emission);
    step.run(Stage::forces, apply_sources, step.interval());
    step.run(Stage::forces, burn_fuel);
    step.run(Stage::forces, confine_vorticity_within_dissipation);
    if (splits_off_viscosity(step.scene())) step.run(Stage::diffuse, diffuse_velocity);
    do {
        Substep substep;
        step.run(Stage::advect, apply_emitters_if_due);
        step.run(Stage::advect, relax_far_field);
        step.run(Stage::advect, project_impulses);
        step.run(Stage::advect, choose_substep_under_cfl_limit, substep);
        step.run(Stage::advect, transport_scalars_to_midpoint);
        step.run(Stage::advect, evaluate_formulas_for_substep);
        step.run(Stage::advect, integrate_momentum, substep);
        step.run(Stage::advect, move_bodies);
        step.project();
        step.run(Stage::correct, apply_substep_pressure_to_bodies);
        step.run(Stage::correct, finish_substep);
    } while (step.repeats_if(needs_another_substep));
    step.run(Stage::carry, transport_scalars);
    step.run(Stage::carry, average_forces_on_bodies);
    step.run(Stage::carry, gather_statistics);
}

// Particles carry the liquid and its momentum, and the grid does the rest. The pressure is zero on
// the free surface, so gravity is not in balance with it everywhere, and acts on all of the liquid.
void liquid_step(Step& step) {
    step.run(Stage::forces, prescribe_body_velocities, step.interval());
    step.run(Stage::forces, apply_sources, step.interval());
    step.run(Stage::forces, liquid::begin_step);
    do {
        step.run(Stage::advect, liquid::choose_substep);
        step.run(Stage::advect, evaluate_formulas_for_substep);
        step.run(Stage::advect, liquid::advect_particles);
        step.run(Stage::advect, liquid::apply_forces);
        step.run(Stage::advect, liquid::separate_from_ceilings);
        step.run(Stage::advect, liquid::update_free_surface);
        step.run(Stage::advect, liquid::correct_density);
        step.run(Stage::advect, liquid::apply_surface_tension);
        step.run(Stage::advect, liquid::prepare_projection);
        step.run(Stage::advect, liquid::apply_viscosity);
        step.project();
        step.run(Stage::correct, liquid::finish_substep);
    } while (step.repeats_if(needs_another_substep));
    step.run(Stage::carry, liquid::update_scalars);
    step.run(Stage::carry, average_forces_on_bodies);
    step.run(Stage::carry, gather_statistics);
}

} // namespace whorl
