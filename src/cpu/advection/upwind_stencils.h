#pragma once

#include "geometry/cut_cells/cut_samples.h"
#include "grid/tables.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace whorl::cpu {

/// Where the fifth-order fluxes have to fall back on a shorter stencil. The flux through a face is
/// made of the second differences at the two samples on each side of it. A second difference is
/// left out if it would reach into a solid, across a wall, or further than the ghost cells of the
/// box.
class UpwindStencils {
public:
    /// A sample has four bits for its low face along each axis. A set bit leaves a difference out.
    using Bits = std::uint16_t;
    static constexpr int width = 4;

    /// `offset` is from the sample, and goes from −2 to 1.
    [[nodiscard]] static constexpr int bit_of(int axis, int offset) {
        return width * axis + width / 2 + offset;
    }
    [[nodiscard]] static constexpr Bits bits_of(int axis) {
        return static_cast<Bits>(((1 << width) - 1) << (width * axis));
    }

    UpwindStencils(const Velocity& velocity, bool has_solids);

    /// Takes the cut samples and the solid samples of each component, in place of the last ones.
    void fit_to(std::span<const CutSamples> cuts);

    /// There is a sample past the last along each axis, and a row is padded to whole vectors.
    [[nodiscard]] const Bits* row(int component, Row row) const {
        return &components_[component].samples(0, kept_row(row));
    }
    /// From one row to the next.
    [[nodiscard]] std::ptrdiff_t stride() const { return row(0, 1) - row(0, 0); }
    /// All the bits that are set anywhere in a row, and then in each later row of its layer.
    [[nodiscard]] const Bits* any_in(int component, Row row) const {
        return &components_[component].rows(0, kept_row(row));
    }

private:
    /// Those of one component.
    struct Tables {
        Grid grid;
        Boundary boundary;
        Table<Bits> samples;
        Table<Bits> rows;

        void leave_out(glm::ivec3 sample, int axis);
        void fit_to_box();
    };

    /// With no solids the inner layers are all alike, and one of them stands for the rest.
    [[nodiscard]] Row kept_row(Row row) const {
        return {row.y, std::max(std::min(row.z, width), row.z - dropped_layers_)};
    }

    int dropped_layers_;
    std::vector<Tables> components_;
};

/// What the upwind fluxes work in.
struct UpwindSpace {
    UpwindSpace(const Velocity& velocity, bool has_solids, int threads);

    UpwindStencils stencils;
    std::optional<Field> layers; ///< In 3D: the rows of a layer, for each thread and component.
};

} // namespace whorl::cpu
