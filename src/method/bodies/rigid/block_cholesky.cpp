#include "method/bodies/rigid/block_cholesky.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace whorl {
namespace {

constexpr std::size_t unplaced = std::numeric_limits<std::size_t>::max();

/// sum −= a bᵀ.
inline void subtract_product(glm::dmat3& sum, const glm::dmat3& a, const glm::dmat3& b) {
    const glm::dvec3 x = a[0] * b[0].x + a[1] * b[1].x + a[2] * b[2].x;
    const glm::dvec3 y = a[0] * b[0].y + a[1] * b[1].y + a[2] * b[2].y;
    const glm::dvec3 z = a[0] * b[0].z + a[1] * b[1].z + a[2] * b[2].z;
    sum[0] -= x, sum[1] -= y, sum[2] -= z;
}

/// The inverse of a block's Cholesky factor. No pivot is taken below its entry in `least`, so
/// rounding cannot make the matrix indefinite.
glm::dmat3 inverse_factor(const glm::dmat3& a, glm::dvec3 least) {
    const double x = 1 / std::sqrt(std::max(a[0].x, least.x));
    const double yx = a[0].y * x;
    const double zx = a[0].z * x;
    const double y = 1 / std::sqrt(std::max(a[1].y - yx * yx, least.y));
    const double zy = (a[1].z - zx * yx) * y;
    const double z = 1 / std::sqrt(std::max(a[2].z - zx * zx - zy * zy, least.z));
    return {glm::dvec3(x, -yx * x * y, (zy * yx * y - zx) * x * z), glm::dvec3(0, y, -zy * y * z),
            glm::dvec3(0, 0, z)};
}

void add_once(std::vector<std::size_t>& list, std::size_t vertex) {
    if (std::ranges::find(list, vertex) == list.end()) list.push_back(vertex);
}

} // namespace

void BlockCholesky::find_component(std::size_t root) {
    remaining_.assign(1, root);
    rows_[root] = 0;
    for (std::size_t next = 0; next < remaining_.size(); ++next)
        for (const std::size_t vertex : neighbours_[remaining_[next]])
            if (std::exchange(rows_[vertex], 0) == unplaced) remaining_.push_back(vertex);
}

/// Gives a vertex the next row. Its neighbours become neighbours of each other.
void BlockCholesky::eliminate(std::size_t vertex) {
    rows_[vertex] = order_.size();
    order_.push_back(vertex);
    for (const std::size_t a : neighbours_[vertex]) {
        block_rows_.push_back(a);
        std::erase(neighbours_[a], vertex);
        for (const std::size_t b : neighbours_[vertex])
            if (b != a) add_once(neighbours_[a], b);
    }
    column_starts_.push_back(block_rows_.size());
}

void BlockCholesky::set_graph(std::span<const std::size_t> vertices, std::span<const Edge> edges) {
    rows_.assign(vertices.empty() ? 0 : vertices.back() + 1, unplaced);
    neighbours_.resize(std::max(neighbours_.size(), rows_.size()));
    for (const std::size_t vertex : vertices) neighbours_[vertex].clear();
    for (const auto& [a, b] : edges) add_once(neighbours_[a], b), add_once(neighbours_[b], a);
    order_.clear();
    components_.clear();
    block_rows_.clear();
    column_starts_.assign(1, 0);
    for (const std::size_t root : vertices) {
        if (rows_[root] != unplaced) continue;
        find_component(root);
        components_.push_back({order_.size(), order_.size() + remaining_.size()});
        while (!remaining_.empty()) {
            std::size_t least = unplaced;
            for (const std::size_t vertex : remaining_)
                least = std::min(least, neighbours_[vertex].size());
            std::size_t kept = 0;
            for (const std::size_t vertex : remaining_) {
                if (neighbours_[vertex].size() <= least)
                    eliminate(vertex);
                else
                    remaining_[kept++] = vertex;
            }
            remaining_.resize(kept);
        }
    }
    for (std::size_t& row : block_rows_) row = rows_[row];
    for (std::size_t j = 0; j < order_.size(); ++j)
        std::sort(block_rows_.data() + column_starts_[j],
                  block_rows_.data() + column_starts_[j + 1]);
    blocks_.resize(block_rows_.size());
    diagonal_.resize(order_.size());
    least_pivots_.resize(order_.size());
}

void BlockCholesky::clear(IndexRange rows) {
    std::fill(blocks_.data() + column_starts_[rows.begin],
              blocks_.data() + column_starts_[rows.end], glm::dmat3(0));
}

glm::dmat3& BlockCholesky::below(std::size_t row, std::size_t column) {
    std::size_t k = column_starts_[column];
    while (block_rows_[k] != row) ++k;
    return blocks_[k];
}

void BlockCholesky::factor(IndexRange rows) {
    for (std::size_t j = rows.begin; j < rows.end; ++j)
        least_pivots_[j] =
            1e-14 * glm::dvec3(diagonal_[j][0].x, diagonal_[j][1].y, diagonal_[j][2].z);
    for (std::size_t j = rows.begin; j < rows.end; ++j) {
        const glm::dmat3 inverse = diagonal_[j] = inverse_factor(diagonal_[j], least_pivots_[j]);
        const std::size_t end = column_starts_[j + 1];
        for (std::size_t k = column_starts_[j]; k < end; ++k) {
            const glm::dmat3 a = blocks_[k];
            blocks_[k] = {a[0] * inverse[0].x, a[0] * inverse[0].y + a[1] * inverse[1].y,
                          a[0] * inverse[0].z + a[1] * inverse[1].z + a[2] * inverse[2].z};
        }
        for (std::size_t k = column_starts_[j]; k < end; ++k) {
            const std::size_t column = block_rows_[k];
            subtract_product(diagonal_[column], blocks_[k], blocks_[k]);
            std::size_t target = column_starts_[column];
            for (std::size_t i = k + 1; i < end; ++i) {
                while (block_rows_[target] != block_rows_[i]) ++target;
                subtract_product(blocks_[target], blocks_[i], blocks_[k]);
            }
        }
    }
}

void BlockCholesky::solve(IndexRange rows, std::span<glm::dvec3> vector) const {
    for (std::size_t j = rows.begin; j < rows.end; ++j) {
        const glm::dvec3 value = vector[j] = diagonal_[j] * vector[j];
        for (std::size_t k = column_starts_[j]; k < column_starts_[j + 1]; ++k)
            vector[block_rows_[k]] -= blocks_[k] * value;
    }
    // In GLM, a vector times a matrix is the transposed matrix times the vector.
    for (std::size_t j = rows.end; j-- > rows.begin;) {
        glm::dvec3 sum = vector[j];
        for (std::size_t k = column_starts_[j]; k < column_starts_[j + 1]; ++k)
            sum -= vector[block_rows_[k]] * blocks_[k];
        vector[j] = sum * diagonal_[j];
    }
}

} // namespace whorl
