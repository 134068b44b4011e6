#pragma once

#include "grid/field.h"
#include "grid/tables.h"

#include <cstdint>

namespace whorl {

/// The closed faces of solids at rest, which a semi-Lagrangian backtrace must not cross. Without
/// them, a long step would carry a field through a thin wall.
class Barriers {
public:
    Barriers(const Grid& grid, const Boundary& boundary);

    void clear();
    /// Makes a barrier of the low face of a cell along `axis`.
    void close(int axis, glm::ivec3 face);
    /// Computes `clearances`. It is to be called after the last `close`.
    void measure_clearance();

    [[nodiscard]] int rows() const { return grid_.rows; }
    /// The Chebyshev distance, in cells, to the nearest cell that has a barrier.
    [[nodiscard]] const Table<std::uint8_t>& clearances() const { return clearance_; }
    /// For each cell, bit k is set if its side k is a barrier.
    [[nodiscard]] const Table<std::uint8_t>& closed_sides() const { return sides_; }

    /// Traces from the sample `from` of the field `shape` by `shift`, in samples, and slides along
    /// any barrier. Returns a shift at which interpolation gives no weight to samples behind one.
    [[nodiscard]] glm::vec3 clip_backtrace(const Field& shape, glm::ivec3 from,
                                           glm::vec3 shift) const;

private:
    /// Whether a barrier or a wall of the box lies between `cell` and the next, at `step` = ±1.
    [[nodiscard]] bool blocks(glm::ivec3 cell, int axis, int step) const;
    void distance_pass(int step);

    Grid grid_;
    Boundary boundary_;
    Table<std::uint8_t> sides_;
    Table<std::uint8_t> clearance_;
    std::vector<std::uint8_t> visited_row_; ///< The minimum of the rows just visited.
};

} // namespace whorl
