#pragma once

#include "geometry/cut_cells/cut_samples.h"

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace whorl {

class Solids;
struct Scalar;
struct Simulation;

/// The diffusion stencils of a scalar on the pressure's grid, where some obstacles have a Dirichlet
/// value and the others are insulated.
///
/// A cell whose centre is inside such an obstacle has its value. A cell beside that one exchanges
/// with the surface instead, at the true distance θ h along the line between their centres, and so
/// with the weight 1 / θ. That is symmetric and of second order (Gibou and others, 2002).
class DirichletSurfaces {
public:
    /// `value_of` gives the stored value of each obstacle, if it has one. It does nothing if
    /// neither those nor the cut cells have changed.
    void update(const Solids& solids, std::size_t obstacles,
                FunctionRef<std::optional<float>(std::size_t)> value_of);

    [[nodiscard]] const CutSamples& stencils() const { return stencils_; }
    /// Counts the updates that changed anything.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    /// Calls `add(obstacle, part)` for the parts of the integral of −∂q/∂n over each surface, with
    /// the normal into the fluid.
    void integrate_gradient(const Field& field, FunctionRef<void(std::size_t, double)> add) const;

private:
    /// The exchange between a cell and a surface.
    struct Link {
        glm::ivec3 cell;
        std::uint16_t body;
        float weight;
    };

    struct Cell {
        float distance; ///< Of its centre, in cells.
        std::uint16_t body;
        bool is_solid;
        bool is_fixed; ///< Its nearest body has a value.

        [[nodiscard]] bool is_inside() const { return is_fixed && (distance <= 0 || is_solid); }
    };

    [[nodiscard]] Cell cell_at(const CutCellGeometry& geometry, glm::ivec3 at) const;
    void add_stencil(const CutCellGeometry& geometry, glm::ivec3 at);

    CutSamples stencils_;
    std::vector<Link> links_;
    std::vector<std::optional<float>> values_;
    std::uint64_t geometry_revision_ = 0;
    std::uint64_t revision_ = 0;
};

/// Those of a scalar that is `fixed_on_obstacles`, brought up to date.
[[nodiscard]] const DirichletSurfaces& dirichlet_surfaces_of(const Simulation& sim,
                                                             const Scalar& scalar);

} // namespace whorl
