#include "gpu/project.h"

#include "cpu/pressure/sweeps.h"
#include "cpu/solids/bodies.h"
#include "scene/engine.h"

#include <utility>

namespace whorl::gpu {
namespace {

Scene::Pressure solver_settings(const Scene& scene, bool fixed) {
    Scene::Pressure settings = scene.pressure;
    if (fixed) settings.tolerance = 0, settings.max_iterations = fixed_cycles(scene);
    return settings;
}

} // namespace

Projection::Projection(Engine& engine, const Scene& scene)
    : engine_(engine), kit_(engine.kit), state_(engine.state), solve_(state_.solve),
      fixed_(engine.multigrid && kit_.settings.precision == Precision::float16),
      settings_(solver_settings(scene, fixed_)), convergence_(state_, settings_),
      dt_(scene.time.step), to_pressure_(static_cast<float>(engine.x.lattice.grid.h / dt_)) {}

void Projection::pose() {
    if (solve_.posed) return;
    Field& b = engine_.b;
    const Grid& grid = b.lattice.grid;
    const std::optional<cpu::Solids>& solids = engine_.host.scratch.solids;
    engine_.pass(Job::pose, b.lattice)
        .read("swell", state_.swelling ? *engine_.fields.swell : engine_.fields.velocity[0])
        .set("per_swell", state_.swelling ? cpu::Poisson::open_weight * grid.h / dt_ : 0)
        .into(b.sheet);
    const bool balances = state_.swelling || (solids && solids->displacing);
    convergence_.note_excess(balances ? engine_.regions->remove(b, engine_.spare[0]) : 0,
                             solids ? solids->fastest : 0);
    const bool warm = settings_.warm_start && !solve_.committed;
    kit_.combine(engine_.x, engine_.spare[0], 0, engine_.fields.pressure.sheet,
                 warm ? 1 / to_pressure_ : 0);

    double speed = 0;
    if (engine_.multigrid) {
        Pass flow = engine_.pass(Job::flow_totals, {grid});
        engine_.reader.later(flow, Patch::all_of(grid),
                             [&](const Reader::Totals& sums) { speed = sums.x; });
    }
    cpu::Norms norms = judge();
    norms.speed = speed;
    convergence_.note_posed(norms);
    if (convergence_.open(!warm, false) && warm) {
        kit_.combine(engine_.x, engine_.spare[0], 0, b.sheet, 0);
        engine_.level = 0;
    }
    engine_.x_is_zero = !warm;
    if (engine_.descent && !solve_.finished) begin_descent();
}

void Projection::iterate(int most) {
    pose();
    if (!engine_.multigrid && !solve_.finished) sweep(convergence_.take_sweeps(most));
    for (; engine_.multigrid && most > 0 && !solve_.finished; --most) {
        if (solve_.spent) restart();
        if (engine_.descent) {
            convergence_.note_descent(descend(), true, [&] { return judge().residual; });
        } else {
            engine_.multigrid->cycle(engine_.equation(), std::exchange(engine_.x_is_zero, false));
            convergence_.note_cycle(judge());
        }
    }
    convergence_.report();
}

void Projection::correct() {
    Field& pressure = engine_.fields.pressure;
    commit(!engine_.solids && !pressure.lattice.boundary.has_fixed_end());
    if (fixed_)
        state_.last_step.converged = true;
    else
        convergence_.close();
    if (!engine_.solids) return;
    engine_.regions->remove(pressure, engine_.spare[0]);
    engine_.reader.fetch(pressure, engine_.solids->cut_cells, {&state_.pressure, 1});
    cpu::feel_pressure(state_, state_.pressure, dt_, engine_.host.scratch);
}

void Projection::show_pressure(gl::Target& to) {
    kit_.pass(Job::combine, engine_.x.lattice)
        .read("first", engine_.fields.pressure)
        .read("second", engine_.x)
        .set("first_weights", glm::vec4(solve_.committed ? 1 : 0))
        .set("second_weight", to_pressure_)
        .set("constant", 0.0)
        .into(to);
}

cpu::Norms Projection::judge() {
    Pass pass = engine_.equation().pass(kit_, Job::equation_totals, engine_.x.lattice);
    const Reader::Totals sums = engine_.reader.now(pass);
    engine_.level = sums.y;
    return {.residual = sums.x, .level = sums.y, .size = sums.z, .right_side = sums.w};
}

void Projection::find_residual(const System& system, double gain, gl::Target& to) const {
    system.pass(kit_, Job::residual, engine_.x.lattice).set("gain", gain).into(to);
}

void Projection::sweep(int count) {
    if (settings_.solver == PressureSolver::jacobi)
        relax(kit_, engine_.equation(), {count, false, true, cpu::jacobi_damping});
    else
        relax(kit_, engine_.equation(),
              {.count = count,
               .exact = engine_.solids || engine_.x.lattice.boundary.has_fixed_end(),
               .even_out = solve_.finished});
    solve_.residual = judge().residual;
}

void Projection::begin_descent() {
    find_residual(engine_.equation(), 1, engine_.descent->residual.sheet);
    engine_.descent->curvature = 0;
}

// Returns the running Σ residual².
double Projection::descend() {
    engine_.descent->iterate(kit_, engine_.reader, *engine_.multigrid, engine_.equation());
    return engine_.descent->residual_squares(kit_, engine_.reader);
}

void Projection::restart() {
    find_residual(engine_.equation(), 1, engine_.spare[0]);
    std::swap(engine_.b.sheet, engine_.spare[0]);
    commit(false);
    // What is left is mostly rounding, whose sum over a sealed region no pressure can answer.
    if (engine_.solids || state_.swelling) engine_.regions->remove(engine_.b, engine_.spare[0]);
    kit_.combine(engine_.x, engine_.spare[0], 0, engine_.b.sheet, 0);
    engine_.x_is_zero = true;
    if (engine_.descent) begin_descent();
    convergence_.note_restart();
}

void Projection::commit(bool levelled) {
    for (const int axis : {0, 1})
        engine_.component_pass(Job::correct, axis)
            .read("x", engine_.x)
            .over(engine_.fields.velocity.at(axis), engine_.spare[0], Kept::outflow);
    solve_.level += engine_.level;
    const double mean =
        to_pressure_ * solve_.level / static_cast<double>(engine_.x.lattice.grid.cells());
    kit_.combine(engine_.fields.pressure, engine_.spare[0], solve_.committed ? 1 : 0,
                 engine_.x.sheet, to_pressure_, levelled ? -mean : 0);
    if (levelled) solve_.level = 0;
    solve_.committed = true;
}

} // namespace whorl::gpu
