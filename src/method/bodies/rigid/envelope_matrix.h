#pragma once

#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

#include <span>
#include <vector>

namespace whorl {

/// A symmetric, positive definite matrix of 3 × 3 blocks, and then its Cholesky factor. Each row is
/// stored from its first block that is not zero to the diagonal, since no fill falls outside that.
class EnvelopeMatrix {
public:
    /// Rows [begin, end), which no block joins to any other rows.
    struct Range {
        std::size_t begin = 0;
        std::size_t end = 0;
    };

    /// `first_columns` has the column of each row's first block.
    void set_envelope(std::span<const std::size_t> first_columns);
    void clear(Range rows);
    /// A block of the lower triangle.
    [[nodiscard]] glm::dmat3& at(std::size_t row, std::size_t column) {
        return blocks_[starts_[row] + column - first_[row]];
    }

    /// Replaces the rows by those of L, where the matrix is L Lᵀ.
    void factor(Range rows);
    /// Replaces those rows of `vector` by the inverse matrix times them.
    void solve(Range rows, std::span<glm::dvec3> vector) const;

private:
    std::vector<std::size_t> first_;
    std::vector<std::size_t> starts_;
    std::vector<glm::dmat3> blocks_; ///< After `factor`, the diagonal ones are inverted.
};

} // namespace whorl
