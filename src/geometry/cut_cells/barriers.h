#pragma once

#include "grid/field.h"
#include "grid/tables.h"

#include <cstdint>

namespace whorl {

/// The faces that a backtrace must not cross.
class Barriers {
public:
    Barriers(const Grid& grid, const Boundary& boundary);

    void clear();
    /// The low face of a cell along `axis`.
    void close(int axis, glm::ivec3 face);
    /// After the last `close`.
    void measure_clearance();

    [[nodiscard]] int rows() const { return grid_.rows; }
    /// No cell that is fewer than this many away, along any axis, has a barrier.
    [[nodiscard]] const Table<std::uint8_t>& clearances() const { return clearance_; }
    /// A bit for each closed side of a cell, as `toward_side` counts them.
    [[nodiscard]] const Table<std::uint8_t>& sides() const { return sides_; }

    /// Follows `shift`, in samples of `shape`, from the sample `from`, sliding along what is in the
    /// way. Returns a shift to where interpolation gives no weight to anything past a barrier.
    [[nodiscard]] glm::vec3 follow(const Field& shape, glm::ivec3 from, glm::vec3 shift) const;

private:
    /// On the way from `cell` to the next along `axis`, where `step` is ±1. The box's walls count.
    [[nodiscard]] bool blocks(glm::ivec3 cell, int axis, int step) const;
    void relax_clearance(int step);

    Grid grid_;
    Boundary boundary_;
    Table<std::uint8_t> sides_;
    Table<std::uint8_t> clearance_;
    std::vector<std::uint8_t>
        passed_; ///< One row: the least of those next to it that a pass has done.
};

} // namespace whorl
