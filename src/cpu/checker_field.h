#pragma once

#include "core/grid.h"
#include "cpu/aligned_floats.h"
#include "cpu/boundary.h"

#include <cstddef>

namespace whorl::cpu {

/// The cells from `low` up to, but not with, `high`.
struct Patch {
    glm::ivec2 low{0, 0};
    glm::ivec2 high{0, 0};

    [[nodiscard]] static Patch all_of(const Grid& grid) {
        return {{0, 0}, {grid.columns, grid.rows}};
    }
    /// What covers it on a grid that is twice as coarse.
    [[nodiscard]] Patch halved() const { return {low / 2, (high + 1) / 2}; }
};

/// A field with the even and the odd columns of each row stored apart. Each half of a row is all
/// red or all black, so a red-black sweep reads and writes whole vectors and wastes no lane.
/// Cell x is `half(y, x % 2)[x / 2]`. As in a `Field`, there is a ring of ghost cells, and a half
/// is padded to a multiple of two vectors.
class CheckerField {
public:
    explicit CheckerField(const Grid& grid)
        : columns_(grid.columns), rows_(grid.rows), stride_(stride_for(grid)),
          floats_(floats_for(grid)) {}

    [[nodiscard]] static std::size_t bytes(const Grid& grid) {
        return floats_for(grid) * sizeof(float);
    }

    [[nodiscard]] int columns() const { return columns_; }
    [[nodiscard]] int rows() const { return rows_; }
    /// Cells in the even (0) or odd (1) half of a row.
    [[nodiscard]] int count(int parity) const { return (columns_ + 1 - parity) / 2; }
    /// Floats from an even half to its odd half. The next row is twice as far.
    [[nodiscard]] std::ptrdiff_t half_stride() const { return stride_; }
    /// Floats from the start of a row to column `x`, which may be a ghost.
    [[nodiscard]] std::ptrdiff_t place(int x) const { return (x & 1) * stride_ + (x >> 1); }

    [[nodiscard]] float* half(int y, int parity) { return floats_.data() + start(y, parity); }
    [[nodiscard]] const float* half(int y, int parity) const {
        return floats_.data() + start(y, parity);
    }
    [[nodiscard]] float& operator()(int x, int y) { return half(y, 0)[place(x)]; }
    [[nodiscard]] float operator()(int x, int y) const { return half(y, 0)[place(x)]; }

    /// Sets the ghost cells that follow from row `y`.
    void renew_ghosts(int y, const Ghosts& ghosts) {
        CheckerField& cells = *this;
        cells(ghosts.left.at, y) = ghosts.left.sign * cells(ghosts.left.from, y);
        cells(ghosts.right.at, y) = ghosts.right.sign * cells(ghosts.right.from, y);
        if (y == ghosts.bottom.from) renew_row(ghosts.bottom);
        if (y == ghosts.top.from) renew_row(ghosts.top);
    }

    /// Corners included.
    void renew_row(Ghost ghost) {
        for (const int parity : {0, 1}) {
            const float* const from = half(ghost.from, parity);
            float* const to = half(ghost.at, parity);
            for (int i = -parity, last = count(parity); i <= last; ++i)
                to[i] = ghost.sign * from[i];
        }
    }

    void clear() { floats_.clear(); }

private:
    static std::ptrdiff_t stride_for(const Grid& grid) {
        return round_up((grid.columns + 1) / 2, std::ptrdiff_t{2} * max_lanes) + max_lanes;
    }
    static std::size_t floats_for(const Grid& grid) {
        return static_cast<std::size_t>(max_lanes + stride_for(grid) * 2 * (grid.rows + 2));
    }
    [[nodiscard]] std::ptrdiff_t start(int y, int parity) const {
        return max_lanes + (2 * (y + 1) + parity) * stride_;
    }

    int columns_;
    int rows_;
    std::ptrdiff_t stride_;
    AlignedFloats floats_;
};

/// The unknowns and the right-hand side of a five-point system.
struct LinearSystem {
    explicit LinearSystem(const Grid& grid) : x(grid), b(grid) {}

    CheckerField x;
    CheckerField b;
};

} // namespace whorl::cpu
