#include "cpu/pressure/project.h"

#include "cpu/checker_rows.h"
#include "cpu/passage.h"
#include "cpu/pressure/projection_rows.h"
#include "cpu/pressure/residual.h"
#include "cpu/pressure/sweeps.h"
#include "scene/methods.h"

#include <limits>

namespace whorl::cpu {

Projection::Projection(State& state, const Scene& scene, Scratch& scratch)
    : Projection(state, scene,
                 has_substeps(scene) && state.progress.substep > 0 ? state.progress.substep
                                                                   : scene.time.step,
                 scratch) {}

Projection::Projection(State& state, const Scene& scene, double dt, Scratch& scratch)
    : state_(state), solve_(state.solve), settings_(scene.pressure), convergence_(state, settings_),
      dt_(dt), step_(scene.time.step), in_substeps_(has_substeps(scene)),
      incremental_(is_incremental(scene)),
      by_cycles_(scratch.multigrid && !scratch.conjugate_gradients),
      plain_(!scratch.solids && !state.swelling), scratch_(scratch), equation_(scratch.equation),
      grid_(state.pressure.grid()), to_pressure_(static_cast<float>(grid_.h / dt)) {}

void Projection::finish() {
    const bool by_jacobi = settings_.solver == PressureSolver::jacobi && !incremental_;
    if ((settings_.solver != PressureSolver::gauss_seidel && !by_jacobi) || settings_.sweeps == 0 ||
        solve_.posed || !plain_) {
        if (!solve_.posed) begin(true);
        iterate(std::numeric_limits<int>::max());
        return correct();
    }
    // A known number of sweeps can travel through the grid along with all the rest.
    const float warm = warm_share();
    const auto pose = [&](CheckerField& x, Rows rows) {
        pose_rows(state_.velocity, equation_, false, rows);
        guess_rows(warm, x, rows);
    };
    const bool defers = scratch_.unwatched && !settings_.warm_start && !in_substeps_;
    const auto collect = [&](Rows rows) {
        if (!defers) account_for_rows(rows);
        correct_rows(equation_.x, state_.velocity, nullptr, rows);
    };
    if (by_jacobi)
        sweep_jacobi(equation_, settings_.sweeps, *scratch_.sweep_space, pose, collect,
                     scratch_.team);
    else
        relax(equation_, relaxation(), settings_.sweeps, true,
              [&](Rows rows) { pose(equation_.x, rows); }, collect, scratch_.team,
              {state_.velocity, defers ? nullptr : &state_.pressure});
    solve_.right_side = equation_.norms().right_side;
    solve_.unaccounted = defers;
    if (!defers) close_account();
}

void Projection::account() {
    scratch_.team.for_blocks(grid_, [&](Rows rows) { account_for_rows(rows); });
    solve_.unaccounted = false;
    close_account();
}

/// Sets x to zero, or to the last pressure times `warm`. Its ghost cells are left to renew.
void Projection::guess_rows(float warm, CheckerField& x, Rows rows) const {
    warm == 0 ? x.clear(rows) : split_rows(state_.pressure, state_.pressure_mean, warm, x, rows);
}

void Projection::account_for_rows(Rows rows) {
    judge_rows(equation_, rows);
    merge_rows(equation_.x, to_pressure_, solve_.committed, state_.pressure, rows);
}

void Projection::close_account() {
    convergence_.note_posed(equation_.norms());
    solve_.iterations = settings_.sweeps;
    convergence_.report();
    close();
}

void Projection::pose() {
    if (!solve_.posed) begin(false);
}

void Projection::iterate(int most) {
    pose();
    if (!solves_to_tolerance(settings_.solver)) {
        if (!solve_.finished) sweep(convergence_.take_sweeps(most));
    } else {
        for (; most > 0 && !solve_.finished; --most) iterate_once();
    }
    convergence_.report();
}

void Projection::correct() {
    scratch_.team.for_blocks(grid_, [&](Rows rows) { commit_rows(rows); });
    close();
}

void Projection::show_pressure(Field& pressure) const {
    if (solve_.committed) pressure = state_.pressure;
    scratch_.team.for_blocks(grid_, [&](Rows rows) {
        merge_rows(equation_.x, to_pressure_, solve_.committed, pressure, rows);
    });
}

void Projection::begin(bool leave_x_blank) {
    const bool to_tolerance = solves_to_tolerance(settings_.solver);
    const float warm = warm_share();
    const bool blank = leave_x_blank && by_cycles_ && warm == 0;
    const Ghosts ghosts = equation_.poisson.ghosts();
    if (!plain_) pose_around_solids(to_tolerance);
    const auto pose = [&](Rows rows) {
        if (plain_) pose_rows(state_.velocity, equation_, to_tolerance, rows);
        if (!blank) guess_rows(warm, equation_.x, rows), equation_.x.renew_ghosts(rows, ghosts);
    };
    if (by_cycles_)
        scratch_.multigrid->begin(equation_, warm == 0, pose, scratch_.team);
    else
        relax(
            equation_, relaxation(), 0, false, pose,
            [&](Rows rows) { judge_rows(equation_, rows); }, scratch_.team);
    if (scratch_.conjugate_gradients) scratch_.conjugate_gradients->begin(equation_, scratch_.team);
    convergence_.note_posed(equation_.norms());
    // The pressure of the last jolt, say, may be a worse start than none.
    if (incremental_ && warm != 0 && solve_.residual > 4 * solve_.right_side) {
        incremental_ = settings_.warm_start = false;
        return begin(leave_x_blank);
    }

    // An incremental pressure always gets an iteration. Its smooth error hardly shows in the
    // residual, and would pile up and then jump.
    if (!convergence_.open(warm == 0, incremental_)) return;
    equation_.x.clear();
    for (Norms& row : equation_.rows) row.level = 0;
}

/// And for fluid that wells up. Where it is sealed in, all of it gives way alike.
void Projection::pose_around_solids(bool gauge) {
    const Velocity& faces = projected_part(state_, scratch_);
    const auto per_swell = static_cast<float>(Poisson::open_weight * grid_.h / step_);
    scratch_.team.for_blocks(grid_, [&](Rows rows) {
        pose_rows(faces, equation_, gauge, rows);
        if (!state_.swelling) return;
        for (const Row row : rows)
            for (int x = 0; x < grid_.columns; ++x)
                equation_.b(x, row) += per_swell * state_.swell->row(row)[x];
    });
    const double excess =
        scratch_.regions.balance(equation_.b, state_.swelling || scratch_.solids->displacing);
    convergence_.note_excess(excess, scratch_.solids ? scratch_.solids->fastest : 0);
    scratch_.team.for_blocks(grid_, [&](Rows rows) { weigh_rows(equation_, rows); });
}

void Projection::sweep(int count) {
    if (settings_.solver == PressureSolver::jacobi)
        sweep_jacobi(equation_, count, *scratch_.sweep_space, scratch_.team);
    else if (settings_.solver == PressureSolver::gauss_seidel_rows)
        sweep_in_row_order(equation_, count, *scratch_.sweep_space, scratch_.team);
    else
        relax(
            equation_, relaxation(), count, solve_.finished, [](Rows) {},
            [&](Rows rows) { judge_rows(equation_, rows); }, scratch_.team);
    solve_.residual = equation_.norms().residual;
}

void Projection::iterate_once() {
    if (solve_.spent) restart();
    if (by_cycles_) {
        scratch_.multigrid->cycle(equation_, scratch_.team);
        return convergence_.note_cycle(equation_.norms());
    }
    Multigrid* const multigrid = scratch_.multigrid ? &*scratch_.multigrid : nullptr;
    convergence_.note_descent(
        scratch_.conjugate_gradients->iterate(equation_, scratch_.team, multigrid),
        multigrid != nullptr, [&] {
            scratch_.team.for_blocks(grid_, [&](Rows rows) { judge_rows(equation_, rows); });
            return equation_.norms().residual;
        });
}

void Projection::restart() {
    scratch_.team.for_blocks(grid_, [&](Rows rows) {
        for (const Row row : rows) residual_row(equation_, equation_.b, row);
        commit_rows(rows);
    });
    note_commit();
    // What is left is mostly rounding, whose sum over a sealed region no pressure can answer.
    if (!plain_) scratch_.regions.balance(equation_.b, true);
    equation_.x.clear();
    if (by_cycles_)
        scratch_.multigrid->begin(
            equation_, true, [](Rows) {}, scratch_.team);
    if (scratch_.conjugate_gradients) scratch_.conjugate_gradients->begin(equation_, scratch_.team);
    convergence_.note_restart();
}

void Projection::commit_rows(Rows rows) {
    correct_rows(equation_.x, state_.velocity, scratch_.solids ? &*scratch_.solids : nullptr, rows);
    merge_rows(equation_.x, to_pressure_, solve_.committed, state_.pressure, rows);
}

void Projection::note_commit() {
    solve_.committed = true;
    solve_.level += equation_.norms().level;
    state_.pressure_mean = 0;
}

void Projection::close() {
    note_commit();
    if (scratch_.solids)
        scratch_.regions.level(state_.pressure);
    else if (!state_.pressure.boundary().has_fixed_end())
        state_.pressure_mean =
            static_cast<float>(to_pressure_ * solve_.level / static_cast<double>(grid_.cells()));
    if (in_substeps_) state_.level_pressure(); // Its bits go into the next substep.
    convergence_.close();
}

Relaxation Projection::relaxation() const {
    const Poisson& poisson = equation_.poisson;
    const bool adds_up_to_one =
        poisson.is_open() && !poisson.boundary().has_fixed_end() && !grid_.is_3d();
    return {Poisson::open_weight, poisson.boundary(), adds_up_to_one ? nullptr : &poisson};
}

float Projection::warm_share() const {
    return (settings_.warm_start || incremental_) && !solve_.committed ? 1 / to_pressure_ : 0;
}

} // namespace whorl::cpu
