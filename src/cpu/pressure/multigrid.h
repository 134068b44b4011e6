#pragma once

#include "cpu/pressure/coarse_level.h"
#include "cpu/pressure/network.h"
#include "cpu/relax.h"

#include <span>
#include <vector>

namespace whorl::cpu {

/// Geometric multigrid on grids of any size. A cycle sums the residual down to a grid of two cells
/// a side and smooths only on the way back up, so each grid is fetched from memory once a cycle.
class Multigrid {
public:
    explicit Multigrid(const Poisson& finest);

    [[nodiscard]] static std::size_t bytes(const Grid& finest, bool open, bool leaks = false);

    /// Follows the weights of an operator with solids, which have changed in `patch`. All solids
    /// are in it. Only `precondition` may be used from then on.
    void reweigh(const Poisson& finest, Patch patch);
    /// Follows a change of the operator's leak.
    void follow_leak(const Poisson& finest);
    /// Sets x by one cycle from zero, ghosts and all.
    void precondition(Equation& equation, const Team& team);

    /// Calls `pose` for each row to fill in its b, and its x unless `from_zero`. From zero, x is
    /// not read before the first cycle has written it, and the rows' norms are not set.
    void begin(Equation& equation, bool from_zero, RowWork pose, const Team& team);
    /// One V-cycle. It leaves the ghost cells and the rows' norms right.
    void cycle(Equation& equation, const Team& team);

    /// Over-relaxed red-black sweeps.
    struct Smoothing {
        int sweeps;
        float share;
    };
    /// For the grid above `coarse`, which is null for the last.
    [[nodiscard]] Smoothing smoothing(const Poisson& poisson, const CoarseLevel* coarse) const;
    [[nodiscard]] std::span<CoarseLevel> levels() { return levels_; }
    /// How many of them are in use.
    [[nodiscard]] std::size_t depth() const;
    /// Whether the network goes on from the last of those.
    [[nodiscard]] bool ends_in_network() const;
    [[nodiscard]] Network& network() { return network_; }

private:
    void smooth(Equation& equation, CoarseLevel* coarse, bool add, bool finest,
                const Team& team) const;
    void solve_coarse_levels(const Team& team);

    std::vector<CoarseLevel> levels_;
    std::size_t depth_ = 0; ///< The levels before the first that would join fluid across a wall.
    Network network_;
    bool from_zero_ = false;
};

} // namespace whorl::cpu
