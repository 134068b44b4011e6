#include "cpu/pressure/poisson.h"

#include <algorithm>

namespace whorl::cpu {
namespace {

Grid diagonal_grid(const Grid& grid, bool open) {
    return {grid.columns, open ? 3 : grid.rows, grid.h};
}

} // namespace

Poisson::Poisson(const Grid& grid, Boundary boundary, const Weights& weights)
    : grid_(grid), boundary_(boundary), inverse_diagonal_(diagonal_grid(grid, !weights)) {
    for (int axis = 0; weights && axis < 2; ++axis) {
        CheckerField& faces = weights_.emplace_back(grid);
        for (int y = 0; y < grid.rows + axis; ++y)
            for (int x = 0; x < grid.columns + 1 - axis; ++x)
                faces(x, y) = is_wall(axis, x, y)
                                  ? 0
                                  : weights(axis, x < grid.columns ? x : 0, y < grid.rows ? y : 0);
    }
    for (int row = 0; row < inverse_diagonal_.rows(); ++row) {
        const int y = is_open() && row == 2 ? grid.rows - 1 : std::min(row, grid.rows - 1);
        for (int x = 0; x < grid.columns; ++x)
            if (const float sum = diagonal(x, y); sum > 0) inverse_diagonal_(x, row) = 1 / sum;
    }
}

std::size_t Poisson::bytes(const Grid& grid, bool open) {
    return CheckerField::bytes(diagonal_grid(grid, open)) * (open ? 1 : 3);
}

float Poisson::weight(int axis, int x, int y) const {
    if (!is_open()) return weights_[axis](x, y);
    return is_wall(axis, x, y) ? 0 : open_weight;
}

float Poisson::diagonal(int x, int y) const {
    return (weight(0, x, y) + weight(0, x + 1, y)) + (weight(1, x, y) + weight(1, x, y + 1));
}

/// A seam that joins a cell to itself carries nothing, and counts as a wall.
bool Poisson::is_wall(int axis, int x, int y) const {
    const int face = axis == 0 ? x : y;
    const int cells = axis == 0 ? grid_.columns : grid_.rows;
    const bool wraps = (axis == 0 ? boundary_.x : boundary_.y).wraps && cells > 1;
    return !wraps && (face == 0 || face == cells);
}

std::size_t Equation::bytes(const Grid& grid, bool open) {
    return 2 * CheckerField::bytes(grid) + Poisson::bytes(grid, open) +
           static_cast<std::size_t>(grid.rows) * sizeof(Norms);
}

Norms Equation::norms() const {
    Norms sums;
    for (const Norms& row : rows) {
        sums.residual += row.residual;
        sums.level += row.level;
        sums.size += row.size;
        sums.right_side += row.right_side;
        sums.speed += row.speed;
    }
    return sums;
}

} // namespace whorl::cpu
