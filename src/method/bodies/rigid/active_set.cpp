#include "method/bodies/rigid/active_set.h"

#include <algorithm>
#include <cmath>

namespace whorl {
namespace {

/// The iteration can cycle. After this many passes it releases no more rows, so it ends.
constexpr int releasing_passes = 8;
constexpr int max_passes = 24;
/// What is smaller than this fraction of the island's speeds or impulses changes no row.
constexpr double active_set_tolerance = 1e-3;
/// The most that the constraints may multiply a speed that they demand, as a lever does.
constexpr double max_leverage = 10;
constexpr double yielding_ratio = 30;

struct ActiveSetPass {
    std::span<const Generalised> velocities;
    double speed; ///< A smaller violation is ignored.
    bool releases;
    bool weights_changed = false;
    bool impulses_changed = false;

    void set_weight(ConstraintRow& row, double weight) {
        weights_changed = weights_changed || row.weight != weight;
        row.weight = weight;
    }

    /// Returns the impulse with which the row pushes.
    double update_inequality(ConstraintRow& row) {
        const double violation = row.target - row.rate(velocities);
        const double pushed = row.weight * violation;
        if (violation > speed) set_weight(row, row.penalty);
        if (releases && violation * penalty_ratio < -speed) set_weight(row, 0);
        return std::max(pushed, 0.0);
    }

    void update_friction(ConstraintRow& row, const ConstraintRow& normal, double pushed) {
        const double bound = row.friction * pushed;
        const double slip = row.target - row.rate(velocities);
        const double least = speed * row.penalty / penalty_ratio;
        const bool slides = row.weight > 0 ? releases && row.weight * std::abs(slip) > bound + least
                                           : row.impulse * slip >= 0;
        const bool sticks = normal.weight > 0 && !slides;
        const double impulse = sticks ? 0 : std::copysign(bound, slip);
        if (releases && std::abs(impulse - row.impulse) > least + active_set_tolerance * bound)
            impulses_changed = true;
        row.impulse = impulse;
        set_weight(row, sticks ? row.penalty : 0);
    }
};

/// The speed that the forces and the violated constraints would give the island's bodies.
double driving_speed(ConstraintSystem& system, const ConstraintSystem::Island& island) {
    double speed = 0;
    for (const std::size_t body : system.bodies_of(island))
        speed =
            std::max(speed, glm::length(Vec2(system.impulses[body])) / system.masses[body][0].x);
    for (const ConstraintRow& row : system.rows_of(island))
        if (row.kind == RowKind::inequality)
            speed = std::max(speed, 0.01 * (row.target - row.rate(system.velocities)));
    return speed;
}

void iterate_active_set(ConstraintSystem& system, const ConstraintSystem::Island& island) {
    const std::span<ConstraintRow> rows = system.rows_of(island);
    const double speed = active_set_tolerance * driving_speed(system, island);
    system.factor(island);
    system.solve(island);
    for (int count = 0; count < max_passes; ++count) {
        ActiveSetPass pass{system.results, speed, count < releasing_passes};
        double pushed = 0;
        for (std::size_t k = 0; k < rows.size(); ++k) {
            if (rows[k].kind == RowKind::inequality) pushed = pass.update_inequality(rows[k]);
            if (rows[k].kind == RowKind::friction)
                pass.update_friction(rows[k], rows[k - 1], pushed);
        }
        if (!pass.weights_changed && !pass.impulses_changed) return;
        if (pass.weights_changed) system.factor(island);
        system.solve(island);
    }
}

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
    for (const ConstraintRow& row : system.rows_of(island)) {
        demand = std::max(demand, demand_of(row, system));
        if (row.kind != RowKind::spring && row.weight > 0)
            violation = std::max(violation, std::abs(row.target - row.rate(system.results)));
    }
    if (demand == 0) return false;
    double allowed = 0;
    double energy = 0;
    double mass = 0;
    for (const std::size_t body : system.bodies_of(island)) {
        const MassMatrix& matrix = system.masses[body];
        const Generalised before = system.velocities[body] * system.freedoms[body];
        const Generalised after = system.results[body] * system.freedoms[body];
        mass += matrix[0].x;
        allowed +=
            2 * glm::dot(before, matrix * before) + 2 * glm::dot(system.impulses[body], after);
        energy += glm::dot(after, matrix * after);
    }
    for (const ConstraintRow& row : system.rows_of(island))
        if (row.kind == RowKind::spring)
            allowed += 2 * std::abs(row.impulse * row.rate(system.results));
    return violation > 0.05 * demand + 1e-3 * std::sqrt(std::abs(allowed) / mass) ||
           energy > allowed + mass * max_leverage * max_leverage * demand * demand;
}

} // namespace

void solve_active_set(ConstraintSystem& system, const ConstraintSystem::Island& island) {
    iterate_active_set(system, island);
    if (!has_conflict(system, island)) return;
    for (ConstraintRow& row : system.rows_of(island)) {
        if (!row.may_yield || demand_of(row, system) == 0) continue;
        row.penalty *= yielding_ratio / penalty_ratio;
        row.weight = std::min(row.weight, row.penalty);
    }
    iterate_active_set(system, island);
}

} // namespace whorl
