#include "method/poisson/aggregation_multigrid.h"

#include "base/compiler_hints.h"

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <array>
#include <bitset>
#include <numeric>
#include <utility>

namespace whorl {
namespace {

/// Cells of a block count as connected if a path joins them within this many cells of the block.
constexpr int max_detour = 2;
constexpr int window_side = 2 + 2 * max_detour;

using WindowMask = std::bitset<std::size_t{window_side} * window_side * window_side>;

bool is_unknown(const Poisson& poisson, glm::ivec3 cell) {
    return all(greaterThanEqual(cell, glm::ivec3(0))) &&
           all(lessThan(cell, poisson.grid().counts())) &&
           poisson.inverse_diagonal(row_of(cell), cell.x & 1)[cell.x >> 1] > 0;
}

std::size_t index_in_window(glm::ivec3 own) {
    return (own.z * window_side + own.y) * window_side + own.x;
}

/// Marks the cells of the window at `low` that are connected to `at`.
void flood_fill(const Poisson& poisson, glm::ivec3 low, glm::ivec3 at, WindowMask& reached) {
    const glm::ivec3 own = at - low;
    if (own != glm::clamp(own, 0, window_side - 1) || reached[index_in_window(own)] ||
        !is_unknown(poisson, at))
        return;
    reached.set(index_in_window(own));
    for (int axis = 0; axis < poisson.grid().axes(); ++axis) {
        const glm::ivec3 step = step_along(axis);
        if (poisson.weight(axis, at) > 0) flood_fill(poisson, low, at - step, reached);
        if (poisson.weight(axis, at + step) > 0) flood_fill(poisson, low, at + step, reached);
    }
}

/// A quick test: whether one spanning tree of the block's cells has only open faces.
bool has_open_tree(const Poisson& poisson, glm::ivec3 block) {
    const Grid& grid = poisson.grid();
    if (!all(lessThan(block + cell_diagonal(grid), grid.counts()))) return false;
    for (int z = 0; z <= cell_diagonal(grid).z; ++z)
        if (poisson.weight(0, block + glm::ivec3(1, 0, z)) == 0 ||
            poisson.weight(0, block + glm::ivec3(1, 1, z)) == 0 ||
            poisson.weight(1, block + glm::ivec3(0, 1, z)) == 0)
            return false;
    return !grid.is_3d() || poisson.weight(2, block + step_along(2)) > 0;
}

/// Whether the cells of a block that have unknowns are connected by the block's own faces.
bool is_connected_within(const Poisson& poisson, glm::ivec3 block) {
    const Grid& grid = poisson.grid();
    unsigned unknowns = 0;
    std::array<unsigned, 3> joined{}; // A bit for each cell that is joined to the one before it.
    for_cells(block, glm::min(block + 1, grid.counts() - 1), [&](glm::ivec3 cell) {
        if (!is_unknown(poisson, cell)) return;
        const glm::ivec3 own = cell - block;
        const unsigned bit = 1U << (own.x + 2 * own.y + 4 * own.z);
        unknowns |= bit;
        WHORL_UNROLL(3)
        for (int axis = 0; axis < 3; ++axis)
            if (own[axis] == 1 && poisson.weight(axis, cell) > 0) joined[axis] |= bit;
    });
    unsigned reached = unknowns & -unknowns;
    for (unsigned before = 0; std::exchange(before, reached) != reached;)
        for (int axis = 0; axis < 3; ++axis)
            reached |=
                (before << (1 << axis) & joined[axis]) | (before & joined[axis]) >> (1 << axis);
    return reached == unknowns;
}

bool block_leaks(const Poisson& poisson, glm::ivec3 block) {
    if (is_connected_within(poisson, block)) return false;
    WindowMask reached;
    bool leaks = false;
    for_cells(block, block + cell_diagonal(poisson.grid()), [&](glm::ivec3 cell) {
        if (!is_unknown(poisson, cell)) return;
        if (reached.none()) flood_fill(poisson, block - max_detour, cell, reached);
        leaks = leaks || !reached[index_in_window(cell - block + max_detour)];
    });
    return leaks;
}

double dot(const std::vector<float>& a, const std::vector<float>& b) {
    return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0, std::plus(),
                                 [](double p, double q) { return p * q; });
}

} // namespace

bool coarsening_leaks(const Poisson& poisson, Patch blocks,
                      FunctionRef<bool(glm::ivec3 block)> is_exempt) {
    bool leaks = false;
    for_cells(blocks.first(), blocks.last(), [&](glm::ivec3 block) {
        leaks = leaks || (!has_open_tree(poisson, 2 * block) && !is_exempt(block) &&
                          block_leaks(poisson, 2 * block));
    });
    return leaks;
}

void AggregationMultigrid::build(const Poisson& fine) {
    levels_.resize(32); // Enough to halve any grid down to one cell.
    copy_fine_graph(fine);
    for (level_count_ = 1; !levels_[level_count_ - 1].pairs.empty(); ++level_count_) {
        coarsen(levels_[level_count_ - 1], levels_[level_count_]);
        build_adjacency(levels_[level_count_]);
    }
}

WHORL_FLATTEN void AggregationMultigrid::copy_fine_graph(const Poisson& fine) {
    const glm::ivec3 count = fine.grid().counts();
    const glm::ivec3 pitch(1, count.x, count.x * count.y);
    Level& level = levels_.front();
    const auto cells = static_cast<std::size_t>(fine.grid().cells());
    level.blocks.resize(cells), level.dirichlet.resize(cells), level.masses.resize(cells);
    level.pairs.resize(cells * fine.grid().axes());
    // A far smaller shift would amplify the rounding error of a region's sum into its mean.
    const float min_shift = 1e-4F / static_cast<float>(fine.grid().cells());
    const float shift = fine.diagonal_shift() > 0 ? std::max(fine.diagonal_shift(), min_shift) : 0;
    const bool has_dirichlet_edge = fine.boundary().has_dirichlet_edge();
    int node = 0;
    Pair* pair = level.pairs.data();
    for_cells(glm::ivec3(0), count - 1, [&](glm::ivec3 cell) {
        const auto [mass, dirichlet] = fine.diagonal_terms(cell);
        level.blocks[node] = cell;
        level.dirichlet[node] =
            (has_dirichlet_edge ? 2 * fine.dirichlet_edge_weight(cell) : 0) + dirichlet;
        level.masses[node] = shift * mass;
        WHORL_UNROLL(3)
        for (int axis = 0; axis < 3; ++axis) {
            if (axis == fine.grid().axes()) break;
            if (const float weight = fine.weight(axis, cell);
                weight > 0 && (cell[axis] > 0 || fine.boundary()[axis].periodic))
                *pair++ = {node, node + pitch[axis] * (cell[axis] > 0 ? -1 : count[axis] - 1),
                           weight};
        }
        ++node;
    });
    level.pairs.resize(pair - level.pairs.data());
}

/// A node with no neighbours gets no aggregate, because a sweep solves for it exactly.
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
        const glm::ivec3 differing = fine.blocks[a] ^ fine.blocks[b];
        if ((differing.x | differing.y | differing.z) > 1) continue; // They are in two blocks.
        const int one = root_of(a);
        const int other = root_of(b);
        roots_[std::max(one, other)] = std::min(one, other);
    }
    coarse.blocks.clear(), coarse.dirichlet.clear(), coarse.masses.clear();
    for (int node = 0; node < std::ssize(roots_); ++node) {
        if (fine.parents[node] < 0) continue;
        if (const int root = root_of(node); root != node) {
            fine.parents[node] = fine.parents[root];
        } else {
            fine.parents[node] = static_cast<int>(coarse.blocks.size());
            coarse.blocks.push_back(fine.blocks[node] >> 1);
            coarse.dirichlet.push_back(0), coarse.masses.push_back(0);
        }
        coarse.dirichlet[fine.parents[node]] += fine.dirichlet[node] / 2;
        coarse.masses[fine.parents[node]] += fine.masses[node];
    }
    coarse.pairs.resize(fine.pairs.size());
    Pair* pair = coarse.pairs.data();
    for (const auto& [a, b, weight] : fine.pairs) {
        *pair = {fine.parents[a], fine.parents[b], weight / 2};
        pair += pair->a != pair->b ? 1 : 0;
    }
    coarse.pairs.resize(pair - coarse.pairs.data());
}

/// Makes the adjacency lists from the couplings, and merges those that join the same two nodes.
void AggregationMultigrid::build_adjacency(Level& level) {
    const std::size_t count = level.blocks.size();
    level.starts.assign(count + 1, 0);
    for (const Pair& pair : level.pairs) ++level.starts[pair.a], ++level.starts[pair.b];
    std::partial_sum(level.starts.begin(), level.starts.end(), level.starts.begin());
    level.neighbours.resize(2 * level.pairs.size());
    for (const auto& [a, b, weight] : level.pairs) {
        level.neighbours[--level.starts[a]] = {b, weight};
        level.neighbours[--level.starts[b]] = {a, weight};
    }
    level.pairs.clear();
    level.inverse_diagonal.clear();
    roots_.assign(count, -1); // Reused for each node's latest index in the lists.
    int kept = 0;
    for (int node = 0; node < static_cast<int>(count); ++node) {
        const int begin = std::exchange(level.starts[node], kept);
        float diagonal = level.dirichlet[node] + level.masses[node];
        for (int k = begin; k < level.starts[node + 1]; ++k) {
            const Neighbour one = level.neighbours[k];
            diagonal += one.weight;
            if (roots_[one.to] >= level.starts[node])
                level.neighbours[roots_[one.to]].weight += one.weight;
            else
                roots_[one.to] = kept, level.neighbours[kept++] = one;
        }
        for (int k = level.starts[node]; k < kept; ++k)
            if (level.neighbours[k].to < node)
                level.pairs.push_back({node, level.neighbours[k].to, level.neighbours[k].weight});
        level.inverse_diagonal.push_back(diagonal > 0 ? 1 / diagonal : 0);
    }
    level.starts[count] = kept;
    for (auto* vector : {&level.b, &level.x, &level.guess, &level.first_product, &level.product})
        vector->resize(count);
}

/// Sets `guess` to the smoothed coarse-grid correction for b, and `product` to A × `guess`.
void AggregationMultigrid::precondition(std::size_t depth, std::vector<float>& guess) {
    Level& level = levels_[depth];
    const auto count = static_cast<int>(guess.size());
    std::fill(guess.begin(), guess.end(), 0.0F);
    if (depth + 1 < level_count_) {
        Level& coarse = levels_[depth + 1];
        std::fill(coarse.b.begin(), coarse.b.end(), 0.0F);
        for (int node = 0; node < count; ++node)
            if (level.parents[node] >= 0) coarse.b[level.parents[node]] += level.b[node];
        krylov_solve(depth + 1);
        for (int node = 0; node < count; ++node)
            if (level.parents[node] >= 0) guess[node] = coarse.x[level.parents[node]];
    }
    const auto row_product = [&](int node) {
        float sum = (level.dirichlet[node] + level.masses[node]) * guess[node];
        for (int k = level.starts[node]; k < level.starts[node + 1]; ++k)
            sum += level.neighbours[k].weight * (guess[node] - guess[level.neighbours[k].to]);
        return sum;
    };
    const auto relax = [&](int node) {
        guess[node] += level.inverse_diagonal[node] * (level.b[node] - row_product(node));
    };
    for (int node = 0; node < count; ++node) relax(node);
    for (int node = count - 1; node >= 0; --node) relax(node);
    for (int node = 0; node < count; ++node) level.product[node] = row_product(node);
}

/// Two steps of flexible conjugate gradients from zero.
void AggregationMultigrid::krylov_solve(std::size_t depth) {
    Level& level = levels_[depth];
    const auto ratio = [](double a, double b) { return b > 0 ? std::clamp(a / b, -4.0, 4.0) : 0; };
    precondition(depth, level.x);
    if (depth == 1) return; // The outer conjugate gradients scale this level's correction.
    std::swap(level.product, level.first_product);
    const double energy = dot(level.x, level.first_product);
    const double first = ratio(dot(level.x, level.b), energy);
    for (std::size_t node = 0; node < level.b.size(); ++node)
        level.b[node] -= static_cast<float>(first) * level.first_product[node];

    precondition(depth, level.guess);
    const double cross_energy = dot(level.guess, level.first_product);
    const double beta = energy > 0 ? cross_energy / energy : 0;
    const double second_energy = dot(level.guess, level.product);
    const double second =
        ratio(dot(level.guess, level.b),
              std::max(second_energy - beta * cross_energy, 1e-3 * second_energy));
    for (std::size_t node = 0; node < level.x.size(); ++node)
        level.x[node] = static_cast<float>((first - beta * second) * level.x[node] +
                                           second * level.guess[node]);
}

void AggregationMultigrid::correct(Equation& fine) {
    fine.x.clear();
    if (level_count_ < 2) return;
    Level& coarse = levels_[1];
    const auto for_aggregated_cells = [&](const auto& work) {
        const int* parent = levels_.front().parents.data();
        for (const Row row : rows_of(fine.x.grid()))
            for (int x = 0; x < fine.x.columns(); ++x, ++parent)
                if (*parent >= 0) work(x, row, *parent);
    };
    std::fill(coarse.b.begin(), coarse.b.end(), 0.0F);
    for_aggregated_cells([&](int x, Row row, int parent) { coarse.b[parent] += fine.b(x, row); });
    krylov_solve(1);
    for_aggregated_cells([&](int x, Row row, int parent) { fine.x(x, row) = coarse.x[parent]; });
    const Ghosts ghosts = fine.poisson.ghosts();
    for (const Row row : rows_of(fine.x.grid())) fine.x.fill_ghosts(row, ghosts);
}

} // namespace whorl
