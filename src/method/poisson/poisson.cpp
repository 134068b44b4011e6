#include "method/poisson/poisson.h"

#include <algorithm>

namespace whorl {
namespace {

Grid diagonal_grid(const Grid& grid, bool uniform) {
    return {grid.columns, uniform ? 3 : grid.rows, grid.h,
            uniform && grid.is_3d() ? 3 : grid.layers};
}

} // namespace

Poisson::Poisson(const Grid& grid, const Boundary& boundary, const Weights& weights, float shift)
    : grid_(grid), boundary_(boundary), shift_(shift),
      inverse_diagonal_(diagonal_grid(grid, !weights)) {
    if (weights) {
        for (int axis = 0; axis < grid.axes(); ++axis) weights_.emplace_back(grid);
        uniform_rows_.resize(row_count(grid));
        if (shift > 0) {
            terms_.emplace_back(grid), terms_.emplace_back(grid);
            set_diagonal_terms([](glm::ivec3) { return DiagonalTerms{}; }, Patch::all_of(grid));
        }
        update_weights(weights, Patch::all_of(grid));
    } else {
        invert_diagonal();
    }
}

float Poisson::dirichlet_edge_weight(glm::ivec3 cell) const {
    float sum = 0;
    for (int axis = 0; axis < grid_.axes(); ++axis) {
        const auto& [low, high] = boundary_[axis].ends;
        if (low.dirichlet && cell[axis] == 0) sum += weight(axis, cell);
        if (high.dirichlet && cell[axis] == grid_.counts()[axis] - 1)
            sum += weight(axis, cell + step_along(axis));
    }
    return sum;
}

float Poisson::diagonal(glm::ivec3 cell) const {
    float sum = 0;
    for (int axis = 0; axis < grid_.axes(); ++axis)
        sum += weight(axis, cell) + weight(axis, cell + step_along(axis));
    const auto [mass, dirichlet] = diagonal_terms(cell);
    return sum + dirichlet_edge_weight(cell) + (shift_ * mass + dirichlet);
}

/// Whether a face is on a Neumann edge. A periodic axis of one cell has no flux, and counts too.
bool Poisson::is_neumann_face(int axis, int face) const {
    const int cells = grid_.counts()[axis];
    if (face > 0 && face < cells) return false;
    return boundary_[axis].periodic ? cells == 1
                                    : !boundary_[axis].ends[face == 0 ? 0 : 1].dirichlet;
}

/// Imposes the box's boundary conditions on the weights. Prolongation reads the ghost columns too.
void Poisson::finish_weights() {
    for (int axis = 0; axis < grid_.axes(); ++axis) {
        RedBlackField& faces = weights_[axis];
        const int cells = grid_.counts()[axis];
        for_faces_on(2 * axis, grid_, [&](glm::ivec3 first) {
            const glm::ivec3 last = first + cells * step_along(axis);
            if (is_neumann_face(axis, 0)) faces[first] = 0;
            if (boundary_[axis].periodic) faces[last] = faces[first];
            if (is_neumann_face(axis, cells)) faces[last] = 0;
        });
        if (axis == 0) continue;
        for (const Row row : face_rows(grid_, axis))
            for (const int x : {-1, grid_.columns})
                faces(x, row) = faces(boundary_.x.wrap_or_clamp(x, grid_.columns), row);
    }
    invert_diagonal();
}

bool Poisson::has_uniform_weights(Row row) const {
    const auto is_regular = [&](int axis, int x, Row of) {
        return weights_[axis](x, of) == open_weight || is_neumann_face(axis, of.cell(x)[axis]);
    };
    for (int x = 0; x <= grid_.columns; ++x)
        if (!is_regular(0, x, row)) return false;
    for (int x = 0; x < grid_.columns && !terms_.empty(); ++x)
        if (masses()(x, row) != 1 || dirichlet_weights()(x, row) != 0) return false;
    for (int axis = 1; axis < grid_.axes(); ++axis)
        for (int x = 0; x < grid_.columns; ++x)
            if (!is_regular(axis, x, row) || !is_regular(axis, x, row.moved(axis, 1))) return false;
    return true;
}

/// Inverts the diagonal as if no cell were on an edge, in a loop that the compiler can vectorise.
void Poisson::invert_half(Row row, int parity) {
    const float* const left = weights_[0].half(row, parity);
    const float* const right = weights_[0].half(row, 1 - parity) + parity;
    const float* const below = weights_[1].half(row, parity);
    const float* const above = weights_[1].half(row.moved(1, 1), parity);
    const float* const behind = weights_.back().half(row, parity);
    const float* const ahead = behind + weights_.back().layer_stride();
    const float in_3d = grid_.is_3d() ? 1 : 0;
    const float shift = shift_;
    const float has_terms = terms_.empty() ? 0 : 1;
    const float* const mass = terms_.empty() ? left : masses().half(row, parity);
    const float* const dirichlet = terms_.empty() ? left : dirichlet_weights().half(row, parity);
    float* const inverse = inverse_diagonal_.half(row, parity);
    const int count = inverse_diagonal_.count(parity);
#pragma omp simd
    for (int i = 0; i < count; ++i) {
        const float sum = (left[i] + right[i]) + (below[i] + above[i]) +
                          in_3d * (behind[i] + ahead[i]) +
                          (shift * mass[i] + has_terms * dirichlet[i]);
        const float nonzero = sum > 0 ? 1 : 0;
        inverse[i] = nonzero / (sum + (1 - nonzero));
    }
}

void Poisson::invert_diagonal() {
    const auto index_in_grid = [&](int index, int count) {
        return is_uniform() && index == 2 ? count - 1 : std::min(index, count - 1);
    };
    for (const Row stored : rows_of(inverse_diagonal_.grid())) {
        const Row row(index_in_grid(stored.y, grid_.rows), index_in_grid(stored.z, grid_.depth()));
        const bool inner = !is_uniform() && row.y > 0 && row.y < grid_.rows - 1 &&
                           (!grid_.is_3d() || (row.z > 0 && row.z < grid_.layers - 1));
        for (int parity = 0; parity < 2 && inner; ++parity) invert_half(row, parity);
        for (int x = 0; x < grid_.columns; x += inner ? std::max(grid_.columns - 1, 1) : 1) {
            const float sum = diagonal(row.cell(x));
            inverse_diagonal_(x, stored) = sum > 0 ? 1 / sum : 0;
        }
    }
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
