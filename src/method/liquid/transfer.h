#pragma once

#include "base/four_lanes.h"
#include "base/function_ref.h"
#include "geometry/cut_cells/cut_cell_geometry.h"
#include "method/liquid/particles.h"

#include <array>
#include <optional>
#include <vector>

namespace whorl::liquid {

/// The affine particle-in-cell method (APIC; Jiang and others 2015) with linear weights w.
///
/// A particle p takes the velocity u and its gradient C from the faces around it, moves by dt u
/// plus the density's correction, and gives its momentum to the faces f around its new place:
///
///     u[f] = Σ w V (u[p] + C[p] (x[f] − x[p])) / Σ w V.
///
/// All three happen in one pass, so u and C are never stored. It runs on one thread, because the
/// order of those sums decides their rounding.
class Transfer {
public:
    /// What a particle reads at a face.
    struct Node {
        float speed;
        float shift; ///< In cells.
    };
    struct Landing {
        glm::vec2 at;
        glm::vec2 push; ///< How far the edges and the solids have moved it.
    };
    /// Decides where a particle ends that may have met an edge or a solid, from its index and the
    /// place that it was bound for. It returns nothing if the particle is to add nothing to the
    /// grid.
    using Resolver = FunctionRef<std::optional<Landing>(std::size_t, glm::vec2)>;
    struct MoveSettings {
        float cells_per_speed; ///< dt / h.
        /// The factor on C in each cell. Nothing damps the gradient of a lone particle otherwise.
        const Field& affine_shares;
        const CutCellGeometry* geometry; ///< Null if there are no solids.
        float body_travel;               ///< In cells.
        Resolver resolve;
    };

    explicit Transfer(const Grid& grid);

    /// The nodes of one row of faces, from the column −1 to the last ghost column.
    [[nodiscard]] Node* nodes(int axis, int y) {
        return nodes_.at(axis).data() + (y + 1) * width_ + 1;
    }

    /// Moves the particles through the `nodes`, and adds them to the sums.
    void move(Particles& particles, const MoveSettings& motion);
    /// Adds one more particle, which has no gradient.
    void add(glm::vec2 at, float volume, glm::vec2 velocity);
    /// Σ w V at a cell's centre, so far. It leaves out what lies across a periodic boundary.
    [[nodiscard]] float volume_at(glm::ivec2 cell) const;
    /// Writes the velocity, which is zero where no particle is near, and Σ w V at the faces and at
    /// the cells' centres, with the ghost cells of the latter. Then it clears the sums.
    void finish(Velocity& velocity, std::span<Field, 2> face_volumes, Field& volumes);

    /// A particle within this many cells of an edge goes to the resolver.
    static constexpr float edge_margin = 0.15F;

private:
    /// A particle between its two transfers. The vectors have two lanes for u and two for v.
    struct Sample {
        Float4 velocity;
        Float4 along_x; ///< These two are its differences over a cell.
        Float4 along_y;
        glm::vec2 at;
        float volume;
        float affine_share;
    };

    [[nodiscard]] Sample gather(glm::vec2 at, float volume, const MoveSettings& motion) const;
    void scatter(const Sample& sample);
    void fold_periodic_sums(const Boundary& boundary);

    glm::ivec2 counts_;
    std::ptrdiff_t width_;
    std::array<std::vector<Node>, 2> nodes_;
    // Each entry of the sums is for a node and the one above it. Neighbouring particles then add to
    // the very same vector or to another, but never to half of one, which would stall the
    // processor.
    std::array<std::vector<Float4>, 2> momenta_; ///< The two volumes, and then the two momenta.
    std::vector<Float4>
        volumes_; ///< For the four centres around a point: the left two, then the right.
};

} // namespace whorl::liquid
