#pragma once

#include "method/bodies/solids.h"
#include "method/liquid/container.h"
#include "method/liquid/liquid_state.h"
#include "method/liquid/samples.h"
#include "method/poisson/poisson.h"

#include <array>
#include <vector>

namespace whorl::liquid {

/// A cell is wet, and has a pressure, if its density is above this. The excess over ½ keeps a level
/// that lies exactly on the cells' centres from being decided by rounding.
inline constexpr float surface_density = 0.5008F;

/// The free surface as the projection sees it, by the ghost fluid method (Gibou and others 2002).
/// Between a wet cell and an empty one, the surface lies at the fraction θ of the way. The pressure
/// has its Dirichlet value there, so its gradient across that face is divided by θ.
///
/// All of this follows from the liquid's state and its container.
class FreeSurface {
public:
    /// A face between a wet cell and an empty one.
    struct Face {
        int axis;
        Index index;
        Index wet_cell;
        Index empty_cell;
    };

    explicit FreeSurface(const Discretization& setup);

    /// θ is at least `min_fraction`. `level_axis` is the one that is most nearly horizontal.
    void update(const LiquidState& liquid, const Container& container, const FluidRegions& regions,
                float min_fraction, int level_axis);

    /// A full region that a free body closes like a piston needs no compatibility condition, since
    /// the body gives way. This gives it a tiny Dirichlet term instead, which the multigrid needs.
    void release_pistons(const Solids& solids, const Scene& scene, const FluidRegions& regions);

    /// Writes the weights and the Dirichlet terms of the cells in `patch` into the operator.
    void assemble(Poisson& poisson, const Container& container, Patch patch) const;
    /// Zeroes a right-hand side outside the liquid. In a sealed region that the liquid fills, it
    /// also subtracts the mean, without which there would be no solution.
    void constrain(RedBlackField& rhs, const FluidRegions& regions) const;
    /// Zeroes `potential` outside the liquid, and subtracts its differences from the faces.
    void subtract_gradient(Field& potential, Field& u, Field& v) const;

    [[nodiscard]] bool fills_a_region() const { return !full_regions_.empty(); }

    Field wet; ///< 1 or 0. Its ghost cells are 0, except along a periodic axis.
    /// For each face: 1 between wet cells, 1/θ at the surface, 2 on an outflow, and otherwise 0.
    std::array<Field, 2> inverse_spacings;
    Field dirichlet_weights; ///< Of each cell's faces on the surface and the outflows, as in
                             ///< `Poisson`.
    std::vector<Face> faces;
    /// The open cells that are not wet but have particles nearby: the outer side of the surface,
    /// and the spray.
    std::vector<glm::ivec2> fringe;
    Patch wet_patch;            ///< A box around the wet cells and the fringe.
    std::uint64_t revision = 0; ///< Counts the updates.

private:
    void list_cells(const LiquidState& liquid, const Container& container);
    [[nodiscard]] bool reaches_surface(Index first) const;
    void close_shores(const Container& container, int level_axis);
    void add_face(const Container& container, int axis, glm::ivec3 cell);
    void sum_dirichlet_weights(const Container& container);
    void find_full_regions(const FluidRegions& regions);

    std::vector<int> full_regions_;
};

} // namespace whorl::liquid
