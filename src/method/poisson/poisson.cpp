#include "method/poisson/poisson.h"

#include "base/compiler_hints.h"

#include <glm/common.hpp>

#include <algorithm>

namespace whorl {
namespace {

float reciprocal(float diagonal) {
    return diagonal > 0 ? 1 / diagonal : 0;
}

/// Whether a row has `value` in the columns `xs`. The compiler can vectorise it.
bool is_constant(const auto& field, Row row, Span xs, float value) {
    int different = 0;
    for (const int parity : {0, 1}) {
        const float* const half = field.half(row, parity);
        const int end = (xs.end + 1 - parity) / 2;
        for (int i = (xs.begin + 1 - parity) / 2; i < end; ++i)
            different |= half[i] != value ? 1 : 0;
    }
    return different == 0;
}

auto weights_of(const Poisson& poisson) {
    return [&poisson](int axis, glm::ivec3 face) { return poisson.weight(axis, face); };
}

/// The sum of `weight` over those faces of a cell that are on Dirichlet edges.
float sum_on_dirichlet_edges(const Poisson& poisson, glm::ivec3 cell, const auto& weight) {
    float sum = 0;
    for (int axis = 0; axis < poisson.grid().axes(); ++axis) {
        const auto& [low, high] = poisson.boundary()[axis].ends;
        if (low.dirichlet && cell[axis] == 0) sum += weight(axis, cell);
        if (high.dirichlet && cell[axis] == poisson.grid().counts()[axis] - 1)
            sum += weight(axis, cell + step_along(axis));
    }
    return sum;
}

/// The diagonal without the Helmholtz terms. A face on a Dirichlet edge counts twice.
float laplacian_diagonal(const Poisson& poisson, glm::ivec3 cell, const auto& weight) {
    float sum = 0;
    for (int axis = 0; axis < poisson.grid().axes(); ++axis)
        sum += weight(axis, cell) + weight(axis, cell + step_along(axis));
    return sum + sum_on_dirichlet_edges(poisson, cell, weight);
}

} // namespace

Poisson::Poisson(const Grid& grid, const Boundary& boundary, const Weights& weights, float shift)
    : grid_(grid), boundary_(boundary), shift_(shift),
      uniform_inverse_diagonal_({grid.columns, 3, grid.h, grid.is_3d() ? 3 : 0}) {
    invert_diagonal();
    if (!weights) return;
    for (int axis = 0; axis < grid.axes(); ++axis)
        weights_.emplace_back(grid, open_columns(axis), open_weight);
    inverse_diagonal_.emplace(grid, Span{}, 0);
    uniform_rows_.resize(row_count(grid));
    if (shift > 0) {
        terms_.emplace_back(grid), terms_.emplace_back(grid);
        set_diagonal_terms([](glm::ivec3) { return DiagonalTerms{}; }, Patch::all_of(grid));
    }
    update_weights(weights, Patch::all_of(grid));
}

float Poisson::dirichlet_edge_weight(glm::ivec3 cell) const {
    return sum_on_dirichlet_edges(*this, cell, weights_of(*this));
}

float Poisson::diagonal(glm::ivec3 cell) const {
    const auto [mass, dirichlet] = diagonal_terms(cell);
    return laplacian_diagonal(*this, cell, weights_of(*this)) + (shift_ * mass + dirichlet);
}

/// Whether a face is on a Neumann edge. A periodic axis of one cell has no flux, and counts too.
bool Poisson::is_neumann_face(int axis, int face) const {
    const int cells = grid_.counts()[axis];
    if (face > 0 && face < cells) return false;
    return boundary_[axis].periodic ? cells == 1
                                    : !boundary_[axis].ends[face == 0 ? 0 : 1].dirichlet;
}

Span Poisson::open_columns(int axis) const {
    const int count = grid_.columns;
    if (axis != 0) return {-1, count + 1};
    return {is_neumann_face(0, 0) ? 1 : 0, count + (is_neumann_face(0, count) ? 0 : 1)};
}

/// Imposes the box's boundary conditions on the weights. Prolongation reads the ghost columns too.
void Poisson::impose_edges_on_weights(Patch cells) {
    for (int axis = 0; axis < grid_.axes(); ++axis) {
        SparseRedBlackField& faces = weights_[axis];
        const int count = grid_.counts()[axis];
        const glm::ivec3 others = 1 - step_along(axis);
        if (cells.first()[axis] == 0 || cells.last()[axis] == count - 1)
            for_cells(cells.first() * others, cells.last() * others, [&](glm::ivec3 first) {
                const glm::ivec3 last = first + count * step_along(axis);
                if (is_neumann_face(axis, 0)) faces.set(first, 0);
                if (boundary_[axis].periodic) faces.set(last, faces[first]);
                if (is_neumann_face(axis, count)) faces.set(last, 0);
            });
        if (axis == 0) continue;
        for (const Row row :
             Patch::between(cells.first(), cells.last() + 1 + step_along(axis)).rows())
            for (const int x : {-1, grid_.columns})
                faces.set(row.cell(x),
                          faces[row.cell(boundary_.x.wrap_or_clamp(x, grid_.columns))]);
    }
}

/// Brings all that depends on the weights up to date, after those in `patch` have been set.
void Poisson::finish_weights(Patch patch) {
    // The cells beside the patch share faces with it, also across a periodic boundary.
    glm::ivec3 low = glm::max(patch.first() - 1, 0);
    glm::ivec3 high = glm::min(patch.last() + 2, grid_.counts());
    for (int axis = 0; axis < grid_.axes(); ++axis)
        if (boundary_[axis].periodic && (low[axis] == 0 || high[axis] == grid_.counts()[axis]))
            low[axis] = 0, high[axis] = grid_.counts()[axis];
    const Patch cells = Patch::between(low, high);
    impose_edges_on_weights(cells);
    for (const Row row : cells.rows()) {
        uniform_rows_[index_of(row, grid_)] = has_uniform_weights(row) ? 1 : 0;
        if (!is_uniform(row)) invert_row(row);
    }
}

bool Poisson::has_uniform_weights(Row row) const {
    const Span all{0, grid_.columns};
    if (!is_constant(weights_[0], row, open_columns(0), open_weight)) return false;
    for (int axis = 1; axis < grid_.axes(); ++axis)
        for (const Row faces : {row, row.moved(axis, 1)})
            if (!is_neumann_face(axis, faces.cell(0)[axis]) &&
                !is_constant(weights_[axis], faces, all, open_weight))
                return false;
    return terms_.empty() ||
           (is_constant(masses(), row, all, 1) && is_constant(dirichlet_weights(), row, all, 0));
}

/// Inverts the diagonal as if no cell were on a Dirichlet edge, in a loop that the compiler can
/// vectorise.
void Poisson::invert_half(Row row, int parity) {
    const float* const left = weights_[0].half(row, parity);
    const float* const right = weights_[0].half(row, 1 - parity) + parity;
    const float* const below = weights_[1].half(row, parity);
    const float* const above = weights_[1].half(row.moved(1, 1), parity);
    const float* const behind = weights_.back().half(row, parity);
    const float* const ahead = weights_.back().half(row.moved(grid_.axes() - 1, 1), parity);
    const float in_3d = grid_.is_3d() ? 1 : 0;
    const float shift = shift_;
    const float has_terms = terms_.empty() ? 0 : 1;
    const float* const mass = terms_.empty() ? left : masses().half(row, parity);
    const float* const dirichlet = terms_.empty() ? left : dirichlet_weights().half(row, parity);
    float* const inverse = inverse_diagonal_->edit_half(row, parity);
    const int count = uniform_inverse_diagonal_.count(parity);
    WHORL_VECTORISE
    for (int i = 0; i < count; ++i) {
        const float sum = (left[i] + right[i]) + (below[i] + above[i]) +
                          in_3d * (behind[i] + ahead[i]) +
                          (shift * mass[i] + has_terms * dirichlet[i]);
        const float nonzero = sum > 0 ? 1 : 0;
        inverse[i] = nonzero / (sum + (1 - nonzero));
    }
}

void Poisson::invert_row(Row row) {
    const auto invert = [&](int x) {
        inverse_diagonal_->set(row.cell(x), reciprocal(diagonal(row.cell(x))));
    };
    invert_half(row, 0), invert_half(row, 1);
    for (int side = 0; side < 2 * grid_.axes(); ++side) {
        if (!boundary_.is_dirichlet(side)) continue;
        const int edge = side % 2 * (grid_.counts()[side / 2] - 1);
        if (side < 2)
            invert(edge);
        else if (row.cell(0)[side / 2] == edge)
            for (int x = 0; x < grid_.columns; ++x) invert(x);
    }
}

void Poisson::invert_diagonal() {
    const auto open = [&](int axis, glm::ivec3 face) {
        return weight_in_open_fluid(axis, face[axis]);
    };
    const auto in_grid = [](int index, int count) {
        return index == 2 ? count - 1 : std::min(index, count - 1);
    };
    for (const Row stored : rows_of(uniform_inverse_diagonal_.grid())) {
        const Row row{in_grid(stored.y, grid_.rows), in_grid(stored.z, grid_.depth())};
        float inverse = 0;
        for (int x = 0; x < grid_.columns; ++x) {
            if (x <= 1 || x == grid_.columns - 1) // The inner columns are all alike.
                inverse = reciprocal(laplacian_diagonal(*this, row.cell(x), open) + shift_);
            uniform_inverse_diagonal_(x, stored) = inverse;
        }
    }
    for (const Row row : rows_of(grid_))
        if (!is_uniform(row)) invert_row(row);
}

Norms Equation::norms() const {
    Norms sums;
    for (const Norms& row : rows) {
        sums.residual += row.residual;
        sums.sum += row.sum;
        sums.x_squares += row.x_squares;
        sums.rhs += row.rhs;
        sums.speed_squares += row.speed_squares;
    }
    return sums;
}

} // namespace whorl
