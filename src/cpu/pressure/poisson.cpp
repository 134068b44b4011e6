#include "cpu/pressure/poisson.h"

#include <algorithm>

namespace whorl::cpu {
namespace {

Grid diagonal_grid(const Grid& grid, bool open) {
    return {grid.columns, open ? 3 : grid.rows, grid.h};
}

} // namespace

Poisson::Poisson(const Grid& grid, const Boundary& boundary, const Weights& weights)
    : grid_(grid), boundary_(boundary), inverse_diagonal_(diagonal_grid(grid, !weights)) {
    if (weights) {
        weights_.assign(2, CheckerField(grid));
        open_rows_.resize(grid.rows);
        reweigh(weights, Patch::all_of(grid));
    } else {
        invert_diagonal();
    }
}

std::size_t Poisson::bytes(const Grid& grid, bool open) {
    return CheckerField::bytes(diagonal_grid(grid, open)) * (open ? 1 : 3);
}

float Poisson::grounding(int x, int y) const {
    float sum = 0;
    if (x == 0 && boundary_.x.ends[0].fixed) sum += weight(0, x, y);
    if (x == grid_.columns - 1 && boundary_.x.ends[1].fixed) sum += weight(0, x + 1, y);
    if (y == 0 && boundary_.y.ends[0].fixed) sum += weight(1, x, y);
    if (y == grid_.rows - 1 && boundary_.y.ends[1].fixed) sum += weight(1, x, y + 1);
    return sum;
}

float Poisson::diagonal(int x, int y) const {
    return (weight(0, x, y) + weight(0, x + 1, y)) + (weight(1, x, y) + weight(1, x, y + 1)) +
           grounding(x, y);
}

/// A seam that joins a cell to itself carries nothing, and counts as a wall.
bool Poisson::is_wall(int axis, int x, int y) const {
    const int face = axis == 0 ? x : y;
    const int cells = axis == 0 ? grid_.columns : grid_.rows;
    if (face > 0 && face < cells) return false;
    return boundary_[axis].wraps ? cells == 1 : !boundary_[axis].ends[face == 0 ? 0 : 1].fixed;
}

/// The faces beside the ghost columns are set too, for interpolation.
void Poisson::settle_weights() {
    const auto settle = [&](int axis, glm::ivec2 first, glm::ivec2 last) {
        CheckerField& faces = weights_[axis];
        if (is_wall(axis, first.x, first.y)) faces(first.x, first.y) = 0;
        if (boundary_[axis].wraps) faces(last.x, last.y) = faces(first.x, first.y);
        if (is_wall(axis, last.x, last.y)) faces(last.x, last.y) = 0;
    };
    for (int y = 0; y < grid_.rows; ++y) settle(0, {0, y}, {grid_.columns, y});
    for (int x = 0; x < grid_.columns; ++x) settle(1, {x, 0}, {x, grid_.rows});
    for (int y = 0; y <= grid_.rows; ++y)
        for (const int x : {-1, grid_.columns})
            weights_[1](x, y) = weights_[1](boundary_.x.inside(x, grid_.columns), y);
    invert_diagonal();
}

bool Poisson::has_open_weights(int y) const {
    const auto is_plain = [&](int axis, int x, int row) {
        return weights_[axis](x, row) == open_weight || is_wall(axis, x, row);
    };
    for (int x = 0; x < grid_.columns; ++x)
        if (!is_plain(0, x, y) || !is_plain(1, x, y) || !is_plain(1, x, y + 1)) return false;
    return is_plain(0, grid_.columns, y);
}

/// As for cells that are on no edge, in a loop that the compiler can vectorise.
void Poisson::invert_half(int y, int parity) {
    const float* const left = weights_[0].half(y, parity);
    const float* const right = weights_[0].half(y, 1 - parity) + parity;
    const float* const below = weights_[1].half(y, parity);
    const float* const above = weights_[1].half(y + 1, parity);
    float* const inverse = inverse_diagonal_.half(y, parity);
    const int count = inverse_diagonal_.count(parity);
#pragma omp simd
    for (int i = 0; i < count; ++i) {
        const float sum = (left[i] + right[i]) + (below[i] + above[i]);
        const float live = sum > 0 ? 1 : 0;
        inverse[i] = live / (sum + (1 - live));
    }
}

void Poisson::invert_diagonal() {
    for (int row = 0; row < inverse_diagonal_.rows(); ++row) {
        const int y = is_open() && row == 2 ? grid_.rows - 1 : std::min(row, grid_.rows - 1);
        const bool inner = !is_open() && y > 0 && y < grid_.rows - 1;
        for (int parity = 0; parity < 2 && inner; ++parity) invert_half(y, parity);
        for (int x = 0; x < grid_.columns; x += inner ? std::max(grid_.columns - 1, 1) : 1) {
            const float sum = diagonal(x, y);
            inverse_diagonal_(x, row) = sum > 0 ? 1 / sum : 0;
        }
    }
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
