#include "method/bodies/rigid/constraint_system.h"

#include <glm/matrix.hpp>

#include <algorithm>
#include <limits>
#include <numeric>

namespace whorl {
namespace {

constexpr std::size_t unplaced = std::numeric_limits<std::size_t>::max();

} // namespace

void ConstraintSystem::find_neighbours() {
    neighbour_starts_.assign(freedoms.size() + 1, 0);
    const auto for_links = [&](const auto& visit) {
        for (const ConstraintRow& row : rows) {
            if (row.kind == RowKind::friction || !is_free(row.a) || !is_free(row.b)) continue;
            visit(row.a, row.b);
            visit(row.b, row.a);
        }
    };
    for_links([&](std::size_t from, std::size_t) { ++neighbour_starts_[from]; });
    std::partial_sum(neighbour_starts_.begin(), neighbour_starts_.end(), neighbour_starts_.begin());
    neighbours_.resize(neighbour_starts_.back());
    for_links(
        [&](std::size_t from, std::size_t to) { neighbours_[--neighbour_starts_[from]] = to; });
}

/// Appends the island of `root` to the order, breadth first.
void ConstraintSystem::search_from(std::size_t root) {
    places_[root] = order_.size();
    order_.push_back(root);
    for (std::size_t next = places_[root]; next < order_.size(); ++next) {
        const std::size_t body = order_[next];
        for (std::size_t k = neighbour_starts_[body]; k < neighbour_starts_[body + 1]; ++k) {
            if (places_[neighbours_[k]] != unplaced) continue;
            places_[neighbours_[k]] = order_.size();
            order_.push_back(neighbours_[k]);
        }
    }
}

/// A counting sort.
void ConstraintSystem::sort_rows() {
    const auto range_of = [&](const ConstraintRow& row) -> EnvelopeMatrix::Range& {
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
    find_neighbours();
    islands_.clear();
    order_.clear();
    places_.assign(freedoms.size(), unplaced);
    island_of_.resize(freedoms.size());
    for (std::size_t root = 0; root < freedoms.size(); ++root) {
        if (!is_free(root) || places_[root] != unplaced) continue;
        const std::size_t begin = order_.size();
        search_from(root);
        // The envelope is narrowest from a body at the island's far end.
        const std::size_t farthest = order_.back();
        for (; order_.size() > begin; order_.pop_back()) places_[order_.back()] = unplaced;
        search_from(farthest);
        std::ranges::reverse(std::span(order_).subspan(begin));
        for (std::size_t i = begin; i < order_.size(); ++i) {
            places_[order_[i]] = i;
            island_of_[order_[i]] = islands_.size();
        }
        islands_.push_back({{begin, order_.size()}, {}});
    }
    first_columns_.clear();
    for (const std::size_t body : order_) {
        std::size_t first = places_[body];
        for (std::size_t k = neighbour_starts_[body]; k < neighbour_starts_[body + 1]; ++k)
            first = std::min(first, places_[neighbours_[k]]);
        first_columns_.push_back(first);
    }
    matrix_.set_envelope(first_columns_);
    sort_rows();
    ordered_.resize(order_.size());
    changes.assign(freedoms.size(), Generalised(0));
    results = velocities;
}

void ConstraintSystem::factor(const Island& island) {
    matrix_.clear(island.bodies);
    for (const std::size_t body : bodies_of(island)) {
        // A prescribed part of the motion has a row and a column of the identity.
        const Generalised free = freedoms[body];
        MassMatrix& block = matrix_.at(places_[body], places_[body]);
        block = glm::matrixCompMult(masses[body], glm::outerProduct(free, free));
        for (int k = 0; k < 3; ++k) block[k][k] += 1 - free[k];
    }
    for (const ConstraintRow& row : rows_of(island)) {
        if (row.weight == 0) continue;
        const std::size_t i = places_[row.a];
        const std::size_t j = places_[row.b];
        const Generalised a = row.on_a * freedoms[row.a];
        const Generalised b = row.on_b * freedoms[row.b];
        if (i != unplaced) matrix_.at(i, i) += glm::outerProduct(row.weight * a, a);
        if (j != unplaced) matrix_.at(j, j) += glm::outerProduct(row.weight * b, b);
        if (i == unplaced || j == unplaced) continue;
        matrix_.at(std::max(i, j), std::min(i, j)) +=
            glm::outerProduct(row.weight * (i > j ? a : b), i > j ? b : a);
    }
    matrix_.factor(island.bodies);
}

void ConstraintSystem::solve(const Island& island) {
    for (const std::size_t body : bodies_of(island)) ordered_[places_[body]] = impulses[body];
    for (const ConstraintRow& row : rows_of(island)) {
        const double lambda = row.lambda(velocities);
        if (places_[row.a] != unplaced) ordered_[places_[row.a]] += lambda * row.on_a;
        if (places_[row.b] != unplaced) ordered_[places_[row.b]] += lambda * row.on_b;
    }
    matrix_.solve(island.bodies, ordered_);
    for (const std::size_t body : bodies_of(island)) {
        changes[body] = ordered_[places_[body]] * freedoms[body];
        results[body] = velocities[body] + changes[body];
    }
}

void ConstraintSystem::respond(std::span<Generalised> vector) const {
    for (std::size_t i = 0; i < order_.size(); ++i) ordered_[i] = vector[order_[i]];
    matrix_.solve({0, order_.size()}, ordered_);
    std::ranges::fill(vector, Generalised(0));
    for (std::size_t i = 0; i < order_.size(); ++i)
        vector[order_[i]] = ordered_[i] * freedoms[order_[i]];
}

} // namespace whorl
