#include "method/poisson/aggregation_multigrid.h"

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <array>
#include <bitset>
#include <numeric>
#include <utility>

namespace whorl {
namespace {

/// Cells of a block that are joined within this many cells around it count as one part.
constexpr int detour = 2;
constexpr int window = 2 + 2 * detour;

using Window = std::bitset<std::size_t{window} * window * window>;

bool is_live(const Poisson& poisson, glm::ivec3 cell) {
    return all(greaterThanEqual(cell, glm::ivec3(0))) &&
           all(lessThan(cell, poisson.grid().counts())) &&
           poisson.inverse_diagonal(row_of(cell), cell.x & 1)[cell.x >> 1] > 0;
}

std::size_t place_in_window(glm::ivec3 own) {
    return (own.z * window + own.y) * window + own.x;
}

/// Marks the cells of the window at `low` that can be reached from `at`.
void flood(const Poisson& poisson, glm::ivec3 low, glm::ivec3 at, Window& reached) {
    const glm::ivec3 own = at - low;
    if (own != glm::clamp(own, 0, window - 1) || reached[place_in_window(own)] ||
        !is_live(poisson, at))
        return;
    reached.set(place_in_window(own));
    for (int axis = 0; axis < poisson.grid().axes(); ++axis) {
        const glm::ivec3 step = step_along(axis);
        if (poisson.weight(axis, at) > 0) flood(poisson, low, at - step, reached);
        if (poisson.weight(axis, at + step) > 0) flood(poisson, low, at + step, reached);
    }
}

/// Whether a tree of open faces joins all of its cells.
bool is_whole(const Poisson& poisson, glm::ivec3 block) {
    const Grid& grid = poisson.grid();
    if (!all(lessThan(block + diagonal_of(grid), grid.counts()))) return false;
    for (int z = 0; z <= diagonal_of(grid).z; ++z)
        if (poisson.weight(0, block + glm::ivec3(1, 0, z)) == 0 ||
            poisson.weight(0, block + glm::ivec3(1, 1, z)) == 0 ||
            poisson.weight(1, block + glm::ivec3(0, 1, z)) == 0)
            return false;
    return !grid.is_3d() || poisson.weight(2, block + step_along(2)) > 0;
}

bool block_leaks(const Poisson& poisson, glm::ivec3 block) {
    Window reached;
    bool leaks = false;
    for_cells(block, block + diagonal_of(poisson.grid()), [&](glm::ivec3 cell) {
        if (!is_live(poisson, cell)) return;
        if (reached.none()) flood(poisson, block - detour, cell, reached);
        leaks = leaks || !reached[place_in_window(cell - block + detour)];
    });
    return leaks;
}

double dot(const std::vector<float>& a, const std::vector<float>& b) {
    return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0, std::plus(),
                                 [](double p, double q) { return p * q; });
}

} // namespace

bool coarsening_leaks(const Poisson& poisson, Patch blocks) {
    bool leaks = false;
    for_cells(blocks.first(), blocks.last(), [&](glm::ivec3 block) {
        leaks = leaks || (!is_whole(poisson, 2 * block) && block_leaks(poisson, 2 * block));
    });
    return leaks;
}

void AggregationMultigrid::build(const Poisson& fine) {
    levels_.resize(32); // Enough to halve any grid down to one cell.
    read(fine);
    for (count_ = 1; !levels_[count_ - 1].pairs.empty(); ++count_) {
        coarsen(levels_[count_ - 1], levels_[count_]);
        link(levels_[count_]);
    }
}

void AggregationMultigrid::read(const Poisson& fine) {
    const glm::ivec3 count = fine.grid().counts();
    const glm::ivec3 pitch(1, count.x, count.x * count.y);
    Level& level = levels_.front();
    level.blocks.clear(), level.grounds.clear(), level.masses.clear(), level.pairs.clear();
    // A far smaller leak would blow the rounding of a region's sum up into its mean.
    const float least_leak = 1e-4F / static_cast<float>(fine.grid().cells());
    const float leak = fine.leak() > 0 ? std::max(fine.leak(), least_leak) : 0;
    for_cells(glm::ivec3(0), count - 1, [&](glm::ivec3 cell) {
        const auto node = static_cast<int>(level.blocks.size());
        level.blocks.push_back(cell);
        level.grounds.push_back(2 * fine.grounding(cell) + fine.sink(cell).wall);
        level.masses.push_back(leak * fine.sink(cell).mass);
        for (int axis = 0; axis < fine.grid().axes(); ++axis)
            if (const float weight = fine.weight(axis, cell);
                weight > 0 && (cell[axis] > 0 || fine.boundary()[axis].periodic))
                level.pairs.push_back(
                    {node, node + pitch[axis] * (cell[axis] > 0 ? -1 : count[axis] - 1), weight});
    });
}

/// A node that is joined to no other is left behind: a sweep solves for it exactly.
void AggregationMultigrid::coarsen(Level& fine, Level& coarse) {
    const auto root_of = [&](int node) {
        while (roots_[node] != node) node = roots_[node] = roots_[roots_[node]];
        return node;
    };
    roots_.resize(fine.blocks.size());
    std::iota(roots_.begin(), roots_.end(), 0);
    fine.parents.assign(fine.blocks.size(), -1);
    for (const auto& [a, b, weight] : fine.pairs) {
        fine.parents[a] = fine.parents[b] = 0;
        if ((fine.blocks[a] >> 1) != (fine.blocks[b] >> 1)) continue;
        const int one = root_of(a);
        const int other = root_of(b);
        roots_[std::max(one, other)] = std::min(one, other);
    }
    coarse.blocks.clear(), coarse.grounds.clear(), coarse.masses.clear(), coarse.pairs.clear();
    for (int node = 0; node < std::ssize(roots_); ++node) {
        if (fine.parents[node] < 0) continue;
        if (const int root = root_of(node); root != node) {
            fine.parents[node] = fine.parents[root];
        } else {
            fine.parents[node] = static_cast<int>(coarse.blocks.size());
            coarse.blocks.push_back(fine.blocks[node] >> 1);
            coarse.grounds.push_back(0), coarse.masses.push_back(0);
        }
        coarse.grounds[fine.parents[node]] += fine.grounds[node] / 2;
        coarse.masses[fine.parents[node]] += fine.masses[node];
    }
    for (const auto& [a, b, weight] : fine.pairs)
        if (fine.parents[a] != fine.parents[b])
            coarse.pairs.push_back({fine.parents[a], fine.parents[b], weight / 2});
}

/// Sorts the pairs by node, and merges those that join the same two.
void AggregationMultigrid::link(Level& level) {
    const std::size_t count = level.blocks.size();
    level.starts.assign(count + 1, 0);
    for (const Pair& pair : level.pairs) ++level.starts[pair.a], ++level.starts[pair.b];
    std::partial_sum(level.starts.begin(), level.starts.end(), level.starts.begin());
    level.links.resize(2 * level.pairs.size());
    for (const auto& [a, b, weight] : level.pairs) {
        level.links[--level.starts[a]] = {b, weight};
        level.links[--level.starts[b]] = {a, weight};
    }
    level.pairs.clear();
    level.inverse_diagonal.clear();
    roots_.assign(count, -1); // Now where each node last stood among the links.
    int kept = 0;
    for (int node = 0; node < static_cast<int>(count); ++node) {
        const int begin = std::exchange(level.starts[node], kept);
        float diagonal = level.grounds[node] + level.masses[node];
        for (int k = begin; k < level.starts[node + 1]; ++k) {
            const Link one = level.links[k];
            diagonal += one.weight;
            if (roots_[one.to] >= level.starts[node])
                level.links[roots_[one.to]].weight += one.weight;
            else
                roots_[one.to] = kept, level.links[kept++] = one;
        }
        for (int k = level.starts[node]; k < kept; ++k)
            if (level.links[k].to < node)
                level.pairs.push_back({node, level.links[k].to, level.links[k].weight});
        level.inverse_diagonal.push_back(diagonal > 0 ? 1 / diagonal : 0);
    }
    level.starts[count] = kept;
    for (auto* vector : {&level.b, &level.x, &level.guess, &level.first_product, &level.product})
        vector->resize(count);
}

/// Guesses x for the level's b: the next level's answer, smoothed. `product` becomes A × `guess`.
void AggregationMultigrid::improve(std::size_t depth, std::vector<float>& guess) {
    Level& level = levels_[depth];
    const auto count = static_cast<int>(guess.size());
    std::fill(guess.begin(), guess.end(), 0.0F);
    if (depth + 1 < count_) {
        Level& coarse = levels_[depth + 1];
        std::fill(coarse.b.begin(), coarse.b.end(), 0.0F);
        for (int node = 0; node < count; ++node)
            if (level.parents[node] >= 0) coarse.b[level.parents[node]] += level.b[node];
        solve(depth + 1);
        for (int node = 0; node < count; ++node)
            if (level.parents[node] >= 0) guess[node] = coarse.x[level.parents[node]];
    }
    const auto outflow = [&](int node) {
        float sum = (level.grounds[node] + level.masses[node]) * guess[node];
        for (int k = level.starts[node]; k < level.starts[node + 1]; ++k)
            sum += level.links[k].weight * (guess[node] - guess[level.links[k].to]);
        return sum;
    };
    const auto relax = [&](int node) {
        guess[node] += level.inverse_diagonal[node] * (level.b[node] - outflow(node));
    };
    for (int node = 0; node < count; ++node) relax(node);
    for (int node = count - 1; node >= 0; --node) relax(node);
    for (int node = 0; node < count; ++node) level.product[node] = outflow(node);
}

/// x becomes the best mix of two guesses, the second for what the first leaves of b.
void AggregationMultigrid::solve(std::size_t depth) {
    Level& level = levels_[depth];
    const auto ratio = [](double a, double b) { return b > 0 ? std::clamp(a / b, -4.0, 4.0) : 0; };
    improve(depth, level.x);
    if (depth == 1) return; // The solver on the finest grid does this level's mixing.
    std::swap(level.product, level.first_product);
    const double curvature = dot(level.x, level.first_product);
    const double first = ratio(dot(level.x, level.b), curvature);
    for (std::size_t node = 0; node < level.b.size(); ++node)
        level.b[node] -= static_cast<float>(first) * level.first_product[node];

    improve(depth, level.guess);
    const double overlap = dot(level.guess, level.first_product);
    const double shared = curvature > 0 ? overlap / curvature : 0;
    const double whole = dot(level.guess, level.product);
    const double second =
        ratio(dot(level.guess, level.b), std::max(whole - shared * overlap, 1e-3 * whole));
    for (std::size_t node = 0; node < level.x.size(); ++node)
        level.x[node] = static_cast<float>((first - shared * second) * level.x[node] +
                                           second * level.guess[node]);
}

void AggregationMultigrid::correct(Equation& fine) {
    fine.x.clear();
    if (count_ < 2) return;
    Level& coarse = levels_[1];
    const auto for_parts = [&](const auto& work) {
        const int* parent = levels_.front().parents.data();
        for (const Row row : rows_of(fine.x.grid()))
            for (int x = 0; x < fine.x.columns(); ++x, ++parent)
                if (*parent >= 0) work(x, row, *parent);
    };
    std::fill(coarse.b.begin(), coarse.b.end(), 0.0F);
    for_parts([&](int x, Row row, int parent) { coarse.b[parent] += fine.b(x, row); });
    solve(1);
    for_parts([&](int x, Row row, int parent) { fine.x(x, row) = coarse.x[parent]; });
    const Ghosts ghosts = fine.poisson.ghosts();
    for (const Row row : rows_of(fine.x.grid())) fine.x.fill_ghosts(row, ghosts);
}

} // namespace whorl
