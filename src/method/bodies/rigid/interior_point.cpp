#include "method/bodies/rigid/interior_point.h"

#include <algorithm>
#include <cmath>

namespace whorl {
namespace {

constexpr int max_interior_iterations = 30;
/// Friction and the normal impulses can raise each other without end. After this many iterations
/// the bounds of friction may only fall.
constexpr int rising_iterations = 10;
/// The accuracy of the rates, as a fraction of the largest violation without the bounded rows.
/// It is multiplied by the number of bodies, up to a limit, since large islands are costly.
constexpr double interior_tolerance = 1e-3;
constexpr double max_interior_tolerance = 4e-3;
/// The most that the constraints may multiply a speed that they demand, as a lever does.
constexpr double max_leverage = 10;
constexpr double yielding_ratio = 30; ///< It takes the place of `penalty_ratio` in a conflict.

/// The rate that a row demands of the free parts of the motion.
double demand_of(const ConstraintRow& row, const ConstraintSystem& system) {
    if (row.kind == RowKind::spring) return 0;
    const auto prescribed = [&](std::size_t part) {
        return system.velocities[part] * (1.0 - system.freedoms[part]);
    };
    const double demand =
        row.target - glm::dot(row.on_a, prescribed(row.a)) - glm::dot(row.on_b, prescribed(row.b));
    return row.kind == RowKind::inequality ? std::max(demand, 0.0) : std::abs(demand);
}

/// Whether a constraint is left violated, or the bodies have far more energy than they were given.
bool has_conflict(ConstraintSystem& system, const ConstraintSystem::Island& island) {
    double demand = 0;
    double violation = 0;
    double allowed = 0;
    for (const ConstraintRow& row : system.rows_of(island)) {
        demand = std::max(demand, demand_of(row, system));
        if (row.kind == RowKind::spring)
            allowed += 2 * std::abs(row.impulse * row.rate(system.results));
        else
            violation =
                std::max(violation, row.is_bounded() ? std::abs(row.impulse) / row.penalty
                                                     : std::abs(row.excess(system.results)));
    }
    if (demand == 0) return false;
    double energy = 0;
    double mass = 0;
    for (const std::size_t body : system.bodies_of(island)) {
        const MassMatrix& matrix = system.masses[body];
        const Generalised before = system.velocities[body] * system.freedoms[body];
        const Generalised after = system.results[body] * system.freedoms[body];
        const Generalised& impulse = system.impulses[body];
        mass += matrix[0].x;
        allowed += 2 * glm::dot(before, matrix * before) + 2 * std::abs(glm::dot(impulse, after)) +
                   squared_length(Vec2(impulse)) / matrix[0].x;
        energy += glm::dot(after, matrix * after);
    }
    return violation > 0.05 * (demand + std::sqrt(allowed / mass)) ||
           energy > allowed + mass * max_leverage * max_leverage * demand * demand;
}

} // namespace

template <class Row, class Visit>
void InteriorPointSolver::for_pairs(std::span<Row> rows, const Visit& visit) {
    Pair* pairs = pairs_.data();
    for (Row& row : rows) {
        if (!row.is_bounded()) continue;
        visit(row, pairs);
        pairs += row.kind == RowKind::friction ? 2 : 1;
    }
}

/// Chooses the first iterate from the solution without bounded rows. Returns its largest violation.
double InteriorPointSolver::start(std::span<const ConstraintRow> rows,
                                  std::span<const Generalised> results) {
    double speed = 0;
    double fastest = 0;
    for (const ConstraintRow& row : rows) {
        if (row.kind == RowKind::inequality) speed = std::max(speed, -row.excess(results));
        fastest = std::max({fastest, glm::dot(glm::abs(row.on_a), glm::abs(results[row.a])),
                            glm::dot(glm::abs(row.on_b), glm::abs(results[row.b]))});
    }
    pairs_.clear();
    if (!(speed > 1e-50)) return 0;          // Its powers must not underflow.
    speed = std::max(speed, 1e-5 * fastest); // It must stay far above the rounding of the rates.
    for (const ConstraintRow& row : rows) {
        const double excess = row.excess(results);
        if (row.kind == RowKind::inequality) {
            const double slack = std::max(excess, speed);
            pairs_.push_back({3 * row.mass * speed * speed / slack, slack, row.mass});
        } else if (row.kind == RowKind::friction) {
            const double sliding = 1.01 * std::abs(excess) + speed;
            const double mass = row.friction * pairs_.back().mass;
            const double bound = row.friction * pairs_.back().lambda;
            for (const double side : {excess, -excess})
                pairs_.push_back({bound * (sliding - side) / (2 * sliding), sliding + side, mass});
        }
    }
    return speed;
}

/// Also gives friction the bound that follows from the present normal impulse.
void InteriorPointSolver::set_weights(std::span<ConstraintRow> rows, double max_rise) {
    for_pairs(rows, [&](ConstraintRow& row, Pair* pair) {
        const bool is_friction = row.kind == RowKind::friction;
        const double scale =
            is_friction ? row.friction * pair[-1].lambda / (pair[0].lambda + pair[1].lambda) : 1;
        for (Pair& side : std::span(pair, is_friction ? 2 : 1)) {
            side.lambda *= std::min(scale, max_rise);
            side.ratio = side.lambda / side.slack;
            side.lambda_step = side.slack_step = 0;
        }
        const double stiffness =
            is_friction ? 4 * pair[0].ratio * pair[1].ratio / (pair[0].ratio + pair[1].ratio)
                        : pair->ratio;
        row.weight = stiffness * row.penalty / (stiffness + row.penalty);
    });
}

/// Aims at λ × slack = barrier × mass, with the product of the last steps as a correction.
void InteriorPointSolver::set_impulses(std::span<ConstraintRow> rows, double barrier) {
    for (Pair& pair : pairs_)
        pair.offset =
            (barrier * pair.mass - pair.lambda_step * pair.slack_step) / pair.slack + pair.lambda;
    for_pairs(rows, [](ConstraintRow& row, const Pair* pair) {
        double impulse = pair->offset;
        if (row.kind == RowKind::friction) {
            const double surplus =
                pair[0].offset + pair[1].offset - pair[0].lambda - pair[1].lambda;
            impulse -= pair[1].offset +
                       surplus * (pair[0].ratio - pair[1].ratio) / (pair[0].ratio + pair[1].ratio);
        }
        row.impulse = impulse * (1 - row.weight / row.penalty);
    });
}

/// Finds the Newton step of each pair. Returns the fraction of it that leaves all positive.
double InteriorPointSolver::find_step(std::span<const ConstraintRow> rows,
                                      std::span<const Generalised> results) {
    for_pairs(rows, [&](const ConstraintRow& row, Pair* pair) {
        const double excess = row.excess(results);
        const double slack = excess + (row.impulse - row.weight * excess) / row.penalty;
        pair->slack_step = slack - pair->slack;
        if (row.kind != RowKind::friction) return;
        const double surplus = pair[0].offset + pair[1].offset - pair[0].lambda - pair[1].lambda;
        const double sliding =
            (surplus - (pair[0].ratio - pair[1].ratio) * slack) / (pair[0].ratio + pair[1].ratio);
        pair[0].slack_step += sliding;
        pair[1].slack_step = sliding - slack - pair[1].slack;
    });
    constexpr double most = 0.99;
    double step = 1;
    for (Pair& pair : pairs_) {
        pair.lambda_step = pair.offset - pair.ratio * (pair.slack + pair.slack_step) - pair.lambda;
        if (-step * pair.lambda_step > most * pair.lambda)
            step = -most * pair.lambda / pair.lambda_step;
        if (-step * pair.slack_step > most * pair.slack)
            step = -most * pair.slack / pair.slack_step;
    }
    return step;
}

/// The mean of λ × slack / mass after a fraction of the Newton step.
double InteriorPointSolver::mean_product(double step) const {
    double sum = 0;
    for (const Pair& pair : pairs_)
        sum += (pair.lambda + step * pair.lambda_step) * (pair.slack + step * pair.slack_step) /
               pair.mass;
    return sum / static_cast<double>(pairs_.size());
}

void InteriorPointSolver::finish(std::span<ConstraintRow> rows,
                                 std::span<const Generalised> results, double tolerance) {
    bool holds = false;
    for_pairs(rows, [&](ConstraintRow& row, const Pair* pair) {
        if (row.kind == RowKind::inequality) {
            holds = pair->lambda > row.mass * pair->slack || pair->slack < tolerance;
            row.impulse = pair->lambda;
            row.weight = holds ? row.penalty : 0;
            return;
        }
        row.impulse = pair[0].lambda - pair[1].lambda;
        const double slip = std::abs(row.excess(results));
        const double damping = slip > tolerance ? std::abs(row.impulse) / slip : row.penalty;
        row.weight = holds ? std::min(damping, row.penalty) : 0;
    });
}

void InteriorPointSolver::iterate(ConstraintSystem& system,
                                  const ConstraintSystem::Island& island) {
    const std::span<ConstraintRow> rows = system.rows_of(island);
    for (ConstraintRow& row : rows)
        if (row.is_bounded()) row.weight = row.impulse = 0;
    system.factor(island);
    system.solve(island);
    double infeasibility = start(rows, system.results);
    if (infeasibility == 0) return;
    const auto count = static_cast<double>(system.bodies_of(island).size());
    const double tolerance =
        std::min(interior_tolerance * count, max_interior_tolerance) * infeasibility;
    const auto step_toward = [&](double barrier) {
        set_impulses(rows, barrier);
        system.solve(island);
        return find_step(rows, system.results);
    };
    for (int k = 0; k < max_interior_iterations; ++k) {
        set_weights(rows, k < rising_iterations ? 10 : 1);
        const double product = mean_product(0);
        if (product < tolerance * tolerance && infeasibility < tolerance / 10) break;
        system.factor(island);
        const double predicted = step_toward(0);
        const double gain = std::min(mean_product(predicted) / product, 1.0);
        // The correction is only as good as the predicted step is long.
        for (Pair& pair : pairs_) pair.lambda_step *= predicted;
        double step = step_toward(gain * gain * gain * product);
        if (step < 0.1 || !(mean_product(step) < product)) {
            // The bounds of friction have moved the iterate far from the central path.
            for (Pair& pair : pairs_) pair.lambda_step = 0;
            step = step_toward(product / 4);
        }
        infeasibility *= 1 - step;
        for (Pair& pair : pairs_) {
            pair.lambda += step * pair.lambda_step;
            pair.slack += step * pair.slack_step;
        }
    }
    finish(rows, system.results, tolerance);
}

void InteriorPointSolver::solve(ConstraintSystem& system, const ConstraintSystem::Island& island) {
    iterate(system, island);
    if (!has_conflict(system, island)) return;
    for (ConstraintRow& row : system.rows_of(island)) {
        if (!row.may_yield || demand_of(row, system) == 0) continue;
        row.penalty = yielding_ratio * row.mass;
        row.weight = std::min(row.weight, row.penalty);
    }
    iterate(system, island);
}

} // namespace whorl
