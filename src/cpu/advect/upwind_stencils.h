#pragma once

#include "cpu/field.h"
#include "cpu/solids/cuts.h"
#include "cpu/solids/tables.h"

#include <cstdint>
#include <span>
#include <vector>

namespace whorl::cpu {

/// Where the fifth-order fluxes have to fall back on a shorter stencil. They are made of the second
/// differences at the five nearest samples along each axis, and a second difference is left out if
/// it would reach into a solid, across a wall, or further than the ghost cells of the box.
class UpwindStencils {
public:
    /// For each axis a sample has one bit for each of those five, which is set if it is left out.
    using Bits = std::uint16_t;
    static constexpr int reach = 2;
    static constexpr int width = 2 * reach + 1;

    [[nodiscard]] static constexpr int bit_of(int axis, int offset) {
        return width * axis + reach + offset;
    }

    explicit UpwindStencils(const Velocity& velocity);

    [[nodiscard]] static std::size_t bytes(const Grid& grid);

    /// Takes the cut samples and the solid samples of each component, in place of the last ones.
    void fit_to(const Velocity& velocity, std::span<const Cuts> cuts);

    /// It is padded to a whole number of vectors.
    [[nodiscard]] const Bits* row(int component, Row row) const {
        return &bits_[component](0, row);
    }

private:
    std::vector<Table<Bits>> bits_;
};

} // namespace whorl::cpu
