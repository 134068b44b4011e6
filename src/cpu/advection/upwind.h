#pragma once

#include "cpu/parallel/workers.h"
#include "geometry/cut_cells/cut_samples.h"
#include "grid/tables.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace whorl::cpu {

/// Records where the fifth-order fluxes fall back on a shorter stencil. The flux through a face is
/// made of the second differences at the two samples on each side of it. A second difference is
/// omitted if it would reach into a solid, across a wall, or past the ghost cells.
class UpwindStencils {
public:
    /// A sample has four bits for its low face along each axis. A set bit omits a difference.
    using Bits = std::uint16_t;
    static constexpr int width = 4;

    /// The bit for the difference that is `offset` samples on, from −2 to 1.
    [[nodiscard]] static constexpr int bit_of(int axis, int offset) {
        return width * axis + width / 2 + offset;
    }
    [[nodiscard]] static constexpr Bits bits_of(int axis) {
        return static_cast<Bits>(((1 << width) - 1) << (width * axis));
    }

    UpwindStencils(const Velocity& velocity, bool has_solids);

    /// Fits the tables to the cut samples and the solid samples of each component, which since the
    /// last call may have changed only within `changed`.
    void fit_to(std::span<const CutSamples> cuts, Patch changed);

    /// There is a sample past the last along each axis, and a row is padded to whole vectors.
    [[nodiscard]] const Bits* row(int component, Row row) const {
        return &components_[component].samples(0, stored_row(row));
    }
    [[nodiscard]] std::ptrdiff_t stride() const { return row(0, 1) - row(0, 0); }
    /// The union of a row's bits. The entries of the later rows of its layer follow it.
    [[nodiscard]] const Bits* any_in(int component, Row row) const {
        return &components_[component].rows(0, stored_row(row));
    }

private:
    struct ComponentTables {
        Grid grid;
        Boundary boundary;
        Table<Bits> samples;
        Table<Bits> rows;

        void set_omitted(glm::ivec3 sample, int axis, bool omitted);
        void fit_to_box();
        void unite_changed_rows();
    };

    /// With no solids the inner layers are all alike, and one of them stands for the rest.
    [[nodiscard]] Row stored_row(Row row) const {
        return {row.y, std::max(std::min(row.z, width), row.z - dropped_layers_)};
    }

    int dropped_layers_;
    std::vector<ComponentTables> components_;
    std::vector<Bits> wanted_; ///< Which samples of one row are to be omitted.
};

/// The working memory of `add_upwind_correction`.
struct UpwindBuffers {
    UpwindBuffers(const Velocity& velocity, bool has_solids, int threads);

    UpwindStencils stencils;
    std::optional<Field> layers; ///< In 3D, a layer of fluxes for each thread and component.
};

/// More work on a block of rows, while that is in the cache. It may use the first three spare rows.
using BlockWork = FunctionRef<void(Rows, Strip)>;

/// The deferred correction that turns the central fluxes of `integrate` into the fifth-order
/// upwind-biased fluxes of Wicker and Skamarock (2002):
///
///     to = acceleration − ∇·G
///
/// G is the fifth-order flux less the central one. With w the speed through a face, and s the
/// second difference of the component, it is w (2 s₋₁ − 9 s₀ − 3 s₁) / 60, where sample 0 is just
/// upwind of the face and sample 1 just downwind. Second differences that `UpwindStencils`
/// omits count as zero, and so does G on a face between two samples whose differences it omits.
///
/// Beside a Dirichlet edge it also corrects the viscous stress, from that of a straight line to
/// that of a parabola through the edge's value and the two nearest samples. With advection this
/// accurate, that stress would be the largest error.
///
/// `to` may be `acceleration`, and its ghost cells are left undefined. `after_block` is called for
/// each block of it that is done.
void add_upwind_correction(
    std::span<Field> to, std::span<const Field> acceleration, std::span<const Field> velocity,
    double viscosity, UpwindBuffers& buffers, Workers& workers,
    BlockWork after_block = [](Rows, Strip) {});

/// The arguments of its kernel.
struct UpwindCorrection {
    std::span<Field> to;
    std::span<const Field> acceleration;
    std::span<const Field> velocity;
    const UpwindStencils& stencils;
    std::optional<Field>& layers;
    float scale;        ///< 1 / 60 h.
    float viscous_rate; ///< Viscosity / h².
};

} // namespace whorl::cpu
