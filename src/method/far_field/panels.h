#pragma once

#include "grid/field.h"

#include <array>
#include <memory>
#include <span>
#include <vector>

namespace whorl {

/// The Biot-Savart law for the vorticity in the box, as an integral over the box's sides.
///
/// Let u′ be the velocity less the stream's, and n the outward normal. A field that is u′ in the
/// box and zero outside has the box's vorticity and divergence, and a vortex sheet and a source
/// sheet on the sides. Outside, their induced velocities cancel. So the velocity that the flow in
/// the box induces there is
///
///     ∮ [(u′·n) G + (n × u′) × G] dA,
///
/// where G is the gradient of the free-space Green's function. The sides are cut into panels on
/// which u′ is constant, so the integral is the product with a small matrix, and no pass over the
/// cells is needed. A wall adds its mirror image, and a periodic axis its repetitions.
class FarFieldPanels {
public:
    /// A rectangle of one side, in cells. It has no extent along the side's normal.
    struct Panel {
        int side;
        glm::ivec3 low;
        glm::ivec3 high;

        [[nodiscard]] Vec3 centre() const { return Vec3(low + high) / 2.0; }
    };

    /// The induced velocity is found on the sides in `targets`. Those in `mirrors` reflect the
    /// flow.
    FarFieldPanels(const Grid& grid, glm::bvec3 periodic,
                   const std::array<bool, max_sides>& targets,
                   const std::array<bool, max_sides>& mirrors);

    [[nodiscard]] std::span<const Panel> panels() const { return panels_; }
    /// Computes the induced velocity along each target side's axis, from `disturbances`.
    void induce();
    /// Interpolates it linearly on one of the target sides. `at` is in cells.
    [[nodiscard]] float induced_at(int side, Vec3 at) const;

    std::vector<Vec3> disturbances; ///< The mean of u′ on each panel.
    std::vector<float> depths;      ///< Scratch memory, for the faces of one side.

private:
    struct Side {
        std::size_t first_panel = 0;
        std::size_t first_target = 0;
    };

    Grid grid_;
    glm::ivec3 counts_; ///< Of the panels along each axis.
    std::array<Side, max_sides> sides_{};
    std::vector<Panel> panels_;
    /// By columns, one for each component of each disturbance. Copies of a solver share it.
    std::shared_ptr<const std::vector<float>> matrix_;
    std::vector<float> induced_;
};

} // namespace whorl
