#pragma once

#include "base/function_ref.h"
#include "method/poisson/poisson.h"

#include <vector>

namespace whorl {

/// Whether one of the `blocks` of two cells a side contains fluid from both sides of a long wall.
/// Geometric coarsening would let the pressure leak through the wall there. The blocks for which
/// `is_exempt` returns true are not examined.
[[nodiscard]] bool coarsening_leaks(const Poisson& poisson, Patch blocks,
                                    FunctionRef<bool(glm::ivec3 block)> is_exempt);

/// Aggregation multigrid, for the levels on which geometric coarsening would leak. Each connected
/// component of a block becomes one unknown (an aggregate), so a level is a graph. Restriction
/// sums, prolongation is piecewise constant, and the smoother is symmetric Gauss-Seidel. Such
/// corrections are badly scaled, so each level takes two steps of conjugate gradients: the K-cycle
/// of Notay and Vassilevski (2008).
class AggregationMultigrid {
public:
    void build(const Poisson& fine);
    /// Sets the equation's x, with its ghost cells, to the coarse-grid correction for its b.
    void correct(Equation& fine);

private:
    struct Neighbour {
        int to;
        float weight;
    };
    struct Pair {
        int a;
        int b;
        float weight;
    };
    struct Level {
        std::vector<glm::ivec3> blocks; ///< The cell of this level's grid that has each node.
        std::vector<float> dirichlet;   ///< The weights toward Dirichlet boundaries.
        std::vector<float> masses;      ///< Multiplied by the diagonal shift.
        std::vector<Pair> pairs;
        std::vector<int> parents; ///< Each node's aggregate on the next level, or −1.
        std::vector<int> starts;  ///< Where each node's neighbours start.
        std::vector<Neighbour> neighbours;
        std::vector<float> inverse_diagonal;
        std::vector<float> b, x, guess, first_product, product;
    };

    void copy_fine_graph(const Poisson& fine);
    void coarsen(Level& fine, Level& coarse);
    void build_adjacency(Level& level);
    void precondition(std::size_t depth, std::vector<float>& guess);
    void krylov_solve(std::size_t depth);

    std::vector<Level> levels_; ///< The first is the fine grid, and only has `parents`.
    std::size_t level_count_ = 0;
    std::vector<int> roots_;
};

} // namespace whorl
