#include "method/bodies/rigid/constraint_system.h"

#include <glm/matrix.hpp>

#include <algorithm>

namespace whorl {
namespace {

/// sum += a bᵀ.
inline void add_outer_product(MassMatrix& sum, Generalised a, Generalised b) {
    sum[0] += a * b.x, sum[1] += a * b.y, sum[2] += a * b.z;
}

} // namespace

/// A counting sort.
void ConstraintSystem::sort_rows() {
    const auto range_of = [&](const ConstraintRow& row) -> IndexRange& {
        return islands_[island_of_[is_free(row.a) ? row.a : row.b]].rows;
    };
    for (const ConstraintRow& row : rows) ++range_of(row).end;
    std::size_t start = 0;
    for (Island& island : islands_) {
        const std::size_t count = island.rows.end;
        island.rows = {start, start};
        start += count;
    }
    unsorted_ = rows;
    for (const ConstraintRow& row : unsorted_) rows[range_of(row).end++] = row;
}

void ConstraintSystem::arrange() {
    const auto moves = [&](std::size_t part) { return freedoms[part] != Generalised(0); };
    free_parts_.clear();
    for (std::size_t part = 0; part < freedoms.size(); ++part)
        if (moves(part)) free_parts_.push_back(part);
    links_.clear();
    for (const ConstraintRow& row : rows)
        if (moves(row.a) && moves(row.b)) links_.emplace_back(row.a, row.b);
    matrix_.set_graph(free_parts_, links_);
    places_.assign(freedoms.size(), no_place);
    island_of_.resize(freedoms.size());
    islands_.clear();
    for (const IndexRange component : matrix_.components()) {
        for (const std::size_t body : component.of(matrix_.order())) {
            places_[body] = matrix_.row_of(body);
            island_of_[body] = islands_.size();
        }
        islands_.push_back({component, {}});
    }
    sort_rows();
    ordered_.resize(free_parts_.size());
    changes.assign(freedoms.size(), Generalised(0));
    results = velocities;
}

void ConstraintSystem::factor(const Island& island) {
    matrix_.clear(island.bodies);
    for (const std::size_t body : bodies_of(island)) {
        // A prescribed part of the motion has a row and a column of the identity.
        const Generalised free = freedoms[body];
        MassMatrix& block = matrix_.diagonal(places_[body]) = masses[body];
        for (int k = 0; k < 3; ++k) {
            block[k] *= free * free[k];
            block[k][k] += 1 - free[k];
        }
    }
    for (const ConstraintRow& row : rows_of(island)) {
        if (row.weight == 0) continue;
        const std::size_t i = places_[row.a];
        const std::size_t j = places_[row.b];
        const Generalised a = row.on_a * freedoms[row.a];
        const Generalised b = row.on_b * freedoms[row.b];
        if (i != no_place) add_outer_product(matrix_.diagonal(i), row.weight * a, a);
        if (j != no_place) add_outer_product(matrix_.diagonal(j), row.weight * b, b);
        if (i == no_place || j == no_place) continue;
        if (i > j)
            add_outer_product(matrix_.below(i, j), row.weight * a, b);
        else
            add_outer_product(matrix_.below(j, i), row.weight * b, a);
    }
    matrix_.factor(island.bodies);
}

void ConstraintSystem::solve(const Island& island) {
    for (const std::size_t body : bodies_of(island)) ordered_[places_[body]] = impulses[body];
    for (const ConstraintRow& row : rows_of(island)) {
        const double lambda = row.lambda(velocities);
        if (is_free(row.a)) ordered_[places_[row.a]] += lambda * row.on_a;
        if (is_free(row.b)) ordered_[places_[row.b]] += lambda * row.on_b;
    }
    matrix_.solve(island.bodies, ordered_);
    for (const std::size_t body : bodies_of(island)) {
        changes[body] = ordered_[places_[body]] * freedoms[body];
        results[body] = velocities[body] + changes[body];
    }
}

void ConstraintSystem::respond(std::span<Generalised> vector) const {
    const std::span<const std::size_t> order = matrix_.order();
    for (std::size_t i = 0; i < order.size(); ++i) ordered_[i] = vector[order[i]];
    matrix_.solve({0, order.size()}, ordered_);
    std::ranges::fill(vector, Generalised(0));
    for (std::size_t i = 0; i < order.size(); ++i)
        vector[order[i]] = ordered_[i] * freedoms[order[i]];
}

} // namespace whorl
