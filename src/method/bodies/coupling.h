#pragma once

#include "grid/field.h"
#include "method/bodies/rigid/rigid_bodies.h"
#include "method/bodies/solids.h"
#include "method/poisson/low_rank_term.h"

namespace whorl {

/// Couples the free bodies to the fluid inside the projection (Batty, Bertails and Bridson 2007).
///
/// With J the matrix of `SurfacePiece`, the pressure changes the bodies' velocities by H⁻¹ Jᵀ p dt,
/// and that changes the volume that they displace. The Poisson operator therefore gains the term
/// J H⁻¹ Jᵀ, which is symmetric and positive. The added mass is then implicit, so a body may be far
/// lighter than the fluid that it pushes.
///
/// The friction on a body is explicit. Where that would be unstable, the body is given a virtual
/// inertia for the step, and the momentum that this holds back is returned over the next few.
class BodyCoupling final : public LowRankTerm {
public:
    /// Sets up the bodies' equation from the state alone, and changes nothing in that. The forces
    /// act for `dt`, which is zero for an impulsive change, and are multiplied by `force_scale`.
    /// With a liquid, `wet` is nonzero in the cells that have a pressure.
    void assemble(std::span<const Body> bodies, const Scene& scene, const Solids& solids, double dt,
                  double force_scale, const Field* wet = nullptr);

    /// At time zero. A body covers more or less of the grid than its area, so fluid and body would
    /// start with other than their true momentum. The body is owed the difference.
    void owe_starting_momentum(std::span<Body> bodies, const Scene& scene, const Solids& solids,
                               const Velocity& velocity);

    /// Adds to b the volume that the forces other than the pressure make the bodies displace.
    void add_free_motion(RedBlackField& b);
    /// Subtracts the term's product with x = `x_per_pressure` × `pressure` from b.
    void subtract_product(const Field& pressure, float x_per_pressure, RedBlackField& b);
    double add_product(const RedBlackField& x, RedBlackField& to) override;
    void add_last_product(float factor, RedBlackField& to) const override;

    /// Gives the bodies their new velocities, once their impulses include that of the `pressure`,
    /// which has acted for `seconds`.
    void accelerate(std::span<Body> bodies, const Field& pressure, double seconds);

    RigidBodies rigid;

private:
    struct Entry {
        glm::ivec3 cell;
        std::uint16_t body;
        glm::vec3 coefficients; ///< Of the generalised velocity.
        /// These two are for `add_last_product`. Every `RedBlackField` of a grid has one layout.
        std::ptrdiff_t offset = 0;
        float product = 0;
    };
    struct FreeBody {
        std::size_t index;
        Generalised virtual_inertia; ///< About the centre of mass.
    };

    /// Sets the entries' offsets in `field`, unless they have been set since `assemble`.
    void locate_entries(const RedBlackField& field);
    /// Sets the entries' products with `changes_`.
    void multiply_entries();
    void add_covered_inertia(const Solids& solids);
    /// Sets `changes_` to H⁻¹ Jᵀ × the impulse of x, and returns its product with that impulse.
    template <class ValueAt>
    double respond_to(const ValueAt& x);

    double h_ = 0;
    double dt_ = 0;
    double force_scale_ = 1;
    std::vector<Entry> entries_;
    bool located_ = false;
    std::vector<FreeBody> free_;
    // These have an element for each obstacle.
    std::vector<Vec2> centres_of_mass_; ///< From the body's centre.
    std::vector<double> layer_inertias_;
    std::vector<FluidTerms> terms_;
    std::vector<Generalised> impulses_;
    std::vector<Generalised> changes_;
};

} // namespace whorl
