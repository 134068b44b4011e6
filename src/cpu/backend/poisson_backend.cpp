// The CPU's operations on the pressure's Poisson equation.
#include "cpu/backend/cpu_backend.h"
#include "cpu/fields/face_flux.h"
#include "cpu/poisson/red_black_rows.h"
#include "cpu/poisson/residual.h"
#include "cpu/poisson/sweeps.h"
#include "scene/methods.h"

namespace whorl::cpu {
namespace {

/// In an open 2D box with Neumann edges, the faster kernel that needs no diagonal will do.
Relaxation gauss_seidel_for(const Poisson& poisson) {
    const bool has_unit_diagonal =
        poisson.is_uniform() && !poisson.boundary().has_dirichlet_edge() && !poisson.grid().is_3d();
    return {Poisson::open_weight, poisson.boundary(), has_unit_diagonal ? nullptr : &poisson};
}

bool iterates_by_cycles(const PressureBuffers& buffers) {
    return buffers.multigrid && !buffers.conjugate_gradients;
}

/// Where a surface has moved, the last pressure is wrong from cell to cell. That is most of the
/// first residual, and a few sweeps of the band cost far less than the iteration that they save.
void smooth_guess_near_solids(Equation& equation, const Multigrid& multigrid, const Solids& solids,
                              LowRankTerm* term, const Team& team) {
    constexpr int sweeps = 6;
    const auto band = [&](Row row) { return solids.geometry.narrow_band(row); };
    sweep_locally(equation, sweeps, multigrid.smoothing(equation.poisson, nullptr).over_relaxation,
                  band, team);
    if (!term) return;
    // The term's product with the old guess has been subtracted from b, and the new one must be.
    term->add_last_product(1, equation.b);
    term->add_product(equation.x, equation.b);
    term->add_last_product(-2, equation.b);
}

} // namespace

PoissonBackend::Assembly CpuBackend::assemble(const PoissonProblem& problem, bool iterates_next) {
    PressureBuffers& buffers = memory_.pressure;
    const bool with_speed = solves_to_tolerance(memory_.setup.pressure_solver);
    const bool from_zero = problem.guess_per_pressure == 0;
    const bool skips_guess = iterates_next && from_zero && iterates_by_cycles(buffers);
    const bool constrained = memory_.setup.has_irregular_domain() || problem.rhs_per_source != 0;
    if (state_.liquid) update_liquid_operator();
    const double imbalance = constrained ? assemble_rhs_with_constraints(problem, with_speed) : 0;
    const Ghosts ghosts = equation_.poisson.ghosts();
    const auto assemble_rows = [&](Rows rows) {
        if (!constrained) assemble_rhs_rows(state_.velocity, equation_, with_speed, rows);
        if (skips_guess) return;
        guess_rows(problem, equation_.x, rows);
        equation_.x.fill_ghosts(rows, ghosts);
    };
    const auto measure_rows = [&](Rows rows) { residual_norm_rows(equation_, rows); };
    if (iterates_by_cycles(buffers)) {
        buffers.multigrid->begin(equation_, from_zero, assemble_rows, team_);
    } else if (buffers.multigrid && !from_zero && solids_ && solids_->displacing &&
               !state_.liquid) {
        std::optional<BodyCoupling>& coupling = memory_.derived.coupling;
        team_.for_blocks(grid_, assemble_rows);
        smooth_guess_near_solids(equation_, *buffers.multigrid, *solids_,
                                 coupling ? &*coupling : nullptr, team_);
        team_.for_blocks(grid_, measure_rows);
    } else {
        relax(equation_, gauss_seidel_for(equation_.poisson), 0, false, assemble_rows, measure_rows,
              team_);
    }
    if (buffers.conjugate_gradients) buffers.conjugate_gradients->begin(equation_, team_);
    return {equation_.norms(), imbalance};
}

/// Among solids or with a divergence source, b takes passes of its own. Returns the imbalance.
double CpuBackend::assemble_rhs_with_constraints(const PoissonProblem& problem, bool with_speed) {
    const BorrowedSamples flux = borrow_face_flux();
    if (solids_)
        compute_face_flux(state_.velocity, solids_, memory_.velocity.face_flux, team_, false);
    const Velocity& velocity = solids_ ? memory_.velocity.face_flux : state_.velocity;
    team_.for_blocks(grid_, [&](Rows rows) {
        assemble_rhs_rows(velocity, equation_, with_speed, rows);
        if (problem.rhs_per_source == 0) return;
        for (const Row row : rows)
            for (int x = 0; x < grid_.columns; ++x)
                equation_.b(x, row) +=
                    problem.rhs_per_source * state_.divergence_source->row(row)[x];
    });
    if (solids_ && solids_->displacing)
        for (const SurfacePiece& piece : solids_->surface.pieces)
            equation_.b[piece.cell] -= Poisson::open_weight * piece.flux;
    std::optional<BodyCoupling>& coupling = memory_.derived.coupling;
    if (coupling) coupling->add_free_motion(equation_.b);
    // The part of the solution that has been applied to the fluid is not yet in the bodies.
    if (coupling && problem.accumulates)
        coupling->subtract_product(state_.pressure, 1 / problem.pressure_per_x, equation_.b);
    const double imbalance = enforce_compatibility(problem.needs_compatibility);
    team_.for_blocks(grid_, [&](Rows rows) { rhs_norm_rows(equation_, rows); });
    if (coupling && problem.guess_per_pressure != 0)
        coupling->subtract_product(state_.pressure, problem.guess_per_pressure, equation_.b);
    return imbalance;
}

/// Zeroes b where there is no fluid, and makes it solvable. Returns the imbalance.
double CpuBackend::enforce_compatibility(bool in_sealed_regions) {
    if (!state_.liquid)
        return memory_.derived.regions.enforce_compatibility(equation_.b, in_sealed_regions);
    memory_.derived.liquid->surface.constrain(equation_.b, memory_.derived.regions);
    return 0;
}

/// Writes the first guess of x, without its ghost cells.
void CpuBackend::guess_rows(const PoissonProblem& problem, RedBlackField& x, Rows rows) const {
    if (problem.guess_per_pressure == 0) return x.clear(rows);
    split_rows(state_.pressure, state_.pressure_mean, problem.guess_per_pressure, x, rows);
}

void CpuBackend::store_pressure_rows(const PoissonProblem& problem, Rows rows) {
    merge_rows(equation_.x, problem.pressure_per_x, problem.accumulates, state_.pressure, rows);
}

void CpuBackend::clear_guess() {
    equation_.x.clear();
    for (Norms& row : equation_.rows) row.sum = 0;
}

double CpuBackend::sweep(int count, bool ends_solve) {
    const auto measure_rows = [&](Rows rows) { residual_norm_rows(equation_, rows); };
    if (memory_.setup.pressure_solver == PressureSolver::jacobi)
        sweep_jacobi(equation_, count, *memory_.pressure.next_iterate, team_);
    else if (memory_.setup.pressure_solver == PressureSolver::gauss_seidel_rows)
        sweep_in_row_order(equation_, count, *memory_.pressure.next_iterate, team_);
    else
        relax(
            equation_, gauss_seidel_for(equation_.poisson), count, ends_solve, [](Rows) {},
            measure_rows, team_);
    return equation_.norms().residual;
}

Norms CpuBackend::v_cycle() {
    memory_.pressure.multigrid->cycle(equation_, team_);
    return equation_.norms();
}

double CpuBackend::conjugate_gradient_step() {
    std::optional<WavefrontMultigrid>& multigrid = memory_.pressure.multigrid;
    std::optional<BodyCoupling>& coupling = memory_.derived.coupling;
    return memory_.pressure.conjugate_gradients->iterate(
        equation_, team_, multigrid ? &*multigrid : nullptr, coupling ? &*coupling : nullptr);
}

double CpuBackend::true_residual() {
    team_.for_blocks(grid_, [&](Rows rows) { residual_norm_rows(equation_, rows); });
    return equation_.norms().residual;
}

void CpuBackend::correct(const PoissonProblem& problem) {
    if (state_.liquid) return apply_solution_to_liquid(problem);
    team_.for_blocks(grid_, [&](Rows rows) {
        correct_rows(equation_.x, state_.velocity, solids_, rows);
        store_pressure_rows(problem, rows);
    });
    if (solids_) memory_.derived.regions.remove_pressure_means(state_.pressure);
}

void CpuBackend::refine(const PoissonProblem& problem) {
    team_.for_blocks(grid_, [&](Rows rows) {
        for (const Row row : rows) residual_row(equation_, equation_.b, row);
        if (state_.liquid) return;
        correct_rows(equation_.x, state_.velocity, solids_, rows);
        store_pressure_rows(problem, rows);
    });
    if (state_.liquid) apply_solution_to_liquid(problem);
    // What is left is mostly rounding error, whose sum over a sealed region no pressure can remove.
    if (memory_.setup.has_irregular_domain() || problem.rhs_per_source != 0)
        enforce_compatibility(true);
    equation_.x.clear();
    if (iterates_by_cycles(memory_.pressure))
        memory_.pressure.multigrid->begin(equation_, true, [](Rows) {}, team_);
    else
        memory_.pressure.conjugate_gradients->begin(equation_, team_);
}

std::optional<double> CpuBackend::fused_projection(const PoissonProblem& problem, int sweeps,
                                                   bool defers) {
    const auto assemble_rows = [&](RedBlackField& x, Rows rows) {
        assemble_rhs_rows(state_.velocity, equation_, false, rows);
        guess_rows(problem, x, rows);
    };
    const auto collect = [&](Rows rows) {
        if (!defers) residual_norm_rows(equation_, rows), store_pressure_rows(problem, rows);
        correct_rows(equation_.x, state_.velocity, nullptr, rows);
    };
    if (memory_.setup.pressure_solver == PressureSolver::jacobi)
        sweep_jacobi(equation_, sweeps, *memory_.pressure.next_iterate, assemble_rows, collect,
                     team_);
    else
        relax(equation_, gauss_seidel_for(equation_.poisson), sweeps, true,
              [&](Rows rows) { assemble_rows(equation_.x, rows); }, collect, team_,
              {state_.velocity, defers ? nullptr : &state_.pressure});
    return equation_.norms().rhs;
}

Norms CpuBackend::complete_fused(const PoissonProblem& problem, bool was_deferred) {
    if (was_deferred)
        team_.for_blocks(grid_, [&](Rows rows) {
            residual_norm_rows(equation_, rows), store_pressure_rows(problem, rows);
        });
    return equation_.norms();
}

} // namespace whorl::cpu
