#pragma once

#include "method/poisson/poisson.h"

#include <vector>

namespace whorl {

/// Whether one of the `blocks` of two cells a side holds fluid from both sides of a wall that is
/// long beside it. A coarser grid would let the pressure through there.
[[nodiscard]] bool coarsening_leaks(const Poisson& poisson, Patch blocks);

/// The coarse levels of multigrid from there on. A block gets one unknown for each of its connected
/// parts, so a level is a graph. The size of a correction cannot be foreseen on those, so each
/// takes two steps of conjugate gradients: the K-cycle of Notay and Vassilevski (2008).
class AggregationMultigrid {
public:
    void build(const Poisson& fine);
    /// Sums the equation's b down, and sets its x, ghosts and all, to a guess that is level in each
    /// part.
    void correct(Equation& fine);

private:
    struct Link {
        int to;
        float weight;
    };
    struct Pair {
        int a;
        int b;
        float weight;
    };
    struct Level {
        std::vector<glm::ivec3> blocks;
        std::vector<float> grounds; ///< The weight to an outflow or a wall.
        std::vector<float> masses;  ///< Times the leak.
        std::vector<Pair> pairs;
        std::vector<int> parents; ///< On the next level, or −1.
        std::vector<int> starts;  ///< Of each node's links.
        std::vector<Link> links;
        std::vector<float> inverse_diagonal;
        std::vector<float> b, x, guess, first_product, product;
    };

    void read(const Poisson& fine);
    void coarsen(Level& fine, Level& coarse);
    void link(Level& level);
    void improve(std::size_t depth, std::vector<float>& guess);
    void solve(std::size_t depth);

    std::vector<Level> levels_; ///< The first is the fine grid, and only says where its cells go.
    std::size_t count_ = 0;
    std::vector<int> roots_;
};

} // namespace whorl
