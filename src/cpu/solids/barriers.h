#pragma once

#include "cpu/field.h"
#include "cpu/solids/tables.h"

#include <cstdint>

namespace whorl::cpu {

/// The faces that a backtrace must not cross.
class Barriers {
public:
    Barriers(const Grid& grid, const Boundary& boundary);

    [[nodiscard]] static std::size_t bytes(const Grid& grid) {
        return 2 * static_cast<std::size_t>(grid.cells());
    }

    void clear();
    /// The low face of cell (x, y) along `axis`.
    void close(int axis, int x, int y);
    /// After the last `close`.
    void measure_clearance();

    [[nodiscard]] int rows() const { return grid_.rows; }
    /// No cell that is fewer than this many away, along either axis, has a barrier.
    [[nodiscard]] int clearance(int x, int y) const { return clearance_(x, y); }
    [[nodiscard]] const Table<std::uint8_t>& clearances() const { return clearance_; }
    /// A bit for each closed side of a cell: left, right, below and above.
    [[nodiscard]] const Table<std::uint8_t>& sides() const { return sides_; }

    /// Follows `shift`, in samples of `shape`, from the sample `from`, sliding along what is in the
    /// way. Returns a shift to where interpolation gives no weight to anything past a barrier.
    [[nodiscard]] glm::vec2 follow(const Field& shape, glm::ivec2 from, glm::vec2 shift) const;

private:
    /// On the way from `cell` to the next along `axis`, where `step` is ±1. The box's walls count.
    [[nodiscard]] bool blocks(glm::ivec2 cell, int axis, int step) const;
    void relax_clearance(int step);

    Grid grid_;
    Boundary boundary_;
    Table<std::uint8_t> sides_;
    Table<std::uint8_t> clearance_;
};

} // namespace whorl::cpu
