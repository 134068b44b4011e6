#pragma once

#include "method/bodies/rigid/block_cholesky.h"
#include "method/bodies/rigid/rigid_model.h"

#include <span>
#include <vector>

namespace whorl {

/// A `spring` has a given weight. The others are enforced by a large one, the penalty: an
/// `equality` always, an `inequality` only while it pushes, and `friction` only until it slides.
enum class RowKind { spring, equality, inequality, friction };

/// The ratio of a penalty to the mass that its row moves.
inline constexpr double penalty_ratio = 1e6;

/// A constraint or a force between two parts. Its rate is on_a · V_a + on_b · V_b, where V is the
/// new velocity. It gives them the impulses on_a λ and on_b λ, with
/// λ = impulse + weight × (target − rate).
struct ConstraintRow {
    RowKind kind = RowKind::spring;
    std::size_t a = 0;
    std::size_t b = 0;
    Generalised on_a{0};
    Generalised on_b{0};
    double target = 0;
    double weight = 0;
    double impulse = 0;
    double mass = 0; ///< The effective mass that it moves.
    double penalty = 0;
    double friction = 0;   ///< The Coulomb coefficient. The row before is the contact's normal.
    bool may_yield = true; ///< Whether it is softened if the constraints contradict each other.
    // For a joint, the distances of its ends from the bodies' centres of mass, and from each other.
    double lever_a = 0;
    double lever_b = 0;
    double span = 0;

    /// Whether λ has bounds, so that the row may or may not hold.
    [[nodiscard]] bool is_bounded() const { return kind >= RowKind::inequality; }
    [[nodiscard]] double rate(std::span<const Generalised> velocities) const {
        return glm::dot(on_a, velocities[a]) + glm::dot(on_b, velocities[b]);
    }
    /// How far the rate is above the target.
    [[nodiscard]] double excess(std::span<const Generalised> velocities) const {
        return rate(velocities) - target;
    }
    [[nodiscard]] double lambda(std::span<const Generalised> velocities) const {
        return impulse - weight * excess(velocities);
    }
};

/// The linear system (M + Σ weight g gᵀ) ΔV = f + Σ λ g for the free parts of the motion, where g
/// is (on_a, on_b) of each row. Bodies that rows join form an island, which is solved on its own.
class ConstraintSystem {
public:
    struct Island {
        IndexRange bodies; ///< Places in the order of elimination.
        IndexRange rows;
    };

    // The caller fills these in. All but `rows` have an entry for each part.
    std::vector<ConstraintRow> rows;
    std::vector<Generalised> freedoms;
    std::vector<MassMatrix> masses;
    std::vector<Generalised> velocities; ///< Before the change.
    std::vector<Generalised> impulses;   ///< f.
    // ΔV, and the velocities plus that, from the last `solve` of each island.
    std::vector<Generalised> changes;
    std::vector<Generalised> results;

    /// Finds the islands. It sorts `rows` by island, and otherwise keeps their order. Each row must
    /// have a free part.
    void arrange();
    [[nodiscard]] std::span<const Island> islands() const { return islands_; }
    [[nodiscard]] std::span<const std::size_t> bodies_of(const Island& island) const {
        return island.bodies.of(matrix_.order());
    }
    [[nodiscard]] std::span<ConstraintRow> rows_of(const Island& island) {
        return island.rows.of(std::span(rows));
    }

    /// Must be called when the masses or the weights have changed.
    void factor(const Island& island);
    void solve(const Island& island);
    /// Multiplies by the inverse of the matrix. It is not safe on two threads at once.
    void respond(std::span<Generalised> vector) const;

private:
    [[nodiscard]] bool is_free(std::size_t part) const { return places_[part] != no_place; }
    void sort_rows();

    static constexpr std::size_t no_place = ~std::size_t{0};
    std::vector<std::size_t> free_parts_;
    std::vector<BlockCholesky::Edge> links_;
    BlockCholesky matrix_;
    std::vector<std::size_t> places_; ///< Each part's row of the matrix.
    std::vector<Island> islands_;
    std::vector<std::size_t> island_of_;
    std::vector<ConstraintRow> unsorted_;
    mutable std::vector<Generalised> ordered_; ///< A vector in the order of the matrix's rows.
};

} // namespace whorl
