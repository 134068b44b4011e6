#pragma once

#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

#include <span>
#include <utility>
#include <vector>

namespace whorl {

/// The indices [begin, end).
struct IndexRange {
    std::size_t begin = 0;
    std::size_t end = 0;

    template <class T>
    [[nodiscard]] std::span<T> of(std::span<T> all) const {
        return all.subspan(begin, end - begin);
    }
};

/// A sparse, symmetric, positive definite matrix of 3 × 3 blocks, and then its Cholesky factor.
/// Its graph has a vertex for each row of blocks, and an edge for each pair of blocks off the
/// diagonal. Each connected component is factored and solved on its own.
class BlockCholesky {
public:
    using Edge = std::pair<std::size_t, std::size_t>;

    /// Orders the vertices by minimum degree, which keeps the factor sparse. `vertices` ascend, and
    /// an edge may be repeated.
    void set_graph(std::span<const std::size_t> vertices, std::span<const Edge> edges);
    /// The vertices in the order of elimination. A vertex's index here is its row.
    [[nodiscard]] std::span<const std::size_t> order() const { return order_; }
    [[nodiscard]] std::size_t row_of(std::size_t vertex) const { return rows_[vertex]; }
    [[nodiscard]] std::span<const IndexRange> components() const { return components_; }

    void clear(IndexRange rows);
    [[nodiscard]] glm::dmat3& diagonal(std::size_t row) { return diagonal_[row]; }
    /// The block of an edge, with `row` > `column`.
    [[nodiscard]] glm::dmat3& below(std::size_t row, std::size_t column);

    /// Replaces the rows by those of L, where the matrix is L Lᵀ.
    void factor(IndexRange rows);
    /// Replaces those rows of `vector` by the inverse matrix times them.
    void solve(IndexRange rows, std::span<glm::dvec3> vector) const;

private:
    void find_component(std::size_t root);
    void eliminate(std::size_t vertex);

    std::vector<std::size_t> order_;
    std::vector<std::size_t> rows_;
    std::vector<IndexRange> components_;
    std::vector<std::size_t> column_starts_; ///< Indices into the next two.
    std::vector<std::size_t> block_rows_;    ///< They ascend within a column.
    std::vector<glm::dmat3> blocks_;
    std::vector<glm::dmat3> diagonal_; ///< After `factor`, the inverses of L's diagonal blocks.
    std::vector<glm::dvec3> least_pivots_;
    // These two are used only while ordering.
    std::vector<std::vector<std::size_t>> neighbours_;
    std::vector<std::size_t> remaining_;
};

} // namespace whorl
