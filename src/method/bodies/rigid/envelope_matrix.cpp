#include "method/bodies/rigid/envelope_matrix.h"

#include <algorithm>
#include <cmath>

namespace whorl {
namespace {

/// sum −= a bᵀ.
inline void subtract_product(glm::dmat3& sum, const glm::dmat3& a, const glm::dmat3& b) {
    sum[0] -= a[0] * b[0].x + a[1] * b[1].x + a[2] * b[2].x;
    sum[1] -= a[0] * b[0].y + a[1] * b[1].y + a[2] * b[2].y;
    sum[2] -= a[0] * b[0].z + a[1] * b[1].z + a[2] * b[2].z;
}

/// The inverse of a block's Cholesky factor. No pivot is taken below its entry in `floor`, so
/// rounding cannot make the matrix indefinite.
glm::dmat3 inverse_factor(const glm::dmat3& a, glm::dvec3 floor) {
    const double x = 1 / std::sqrt(std::max(a[0].x, floor.x));
    const double yx = a[0].y * x;
    const double zx = a[0].z * x;
    const double y = 1 / std::sqrt(std::max(a[1].y - yx * yx, floor.y));
    const double zy = (a[1].z - zx * yx) * y;
    const double z = 1 / std::sqrt(std::max(a[2].z - zx * zx - zy * zy, floor.z));
    return {glm::dvec3(x, -yx * x * y, (zy * yx * y - zx) * x * z), glm::dvec3(0, y, -zy * y * z),
            glm::dvec3(0, 0, z)};
}

} // namespace

void EnvelopeMatrix::set_envelope(std::span<const std::size_t> first_columns) {
    first_.assign(first_columns.begin(), first_columns.end());
    starts_.assign(1, 0);
    for (std::size_t i = 0; i < first_.size(); ++i)
        starts_.push_back(starts_[i] + i + 1 - first_[i]);
    blocks_.resize(starts_.back());
}

void EnvelopeMatrix::clear(Range rows) {
    std::fill(blocks_.data() + starts_[rows.begin], blocks_.data() + starts_[rows.end],
              glm::dmat3(0));
}

void EnvelopeMatrix::factor(Range rows) {
    for (std::size_t i = rows.begin; i < rows.end; ++i) {
        glm::dmat3 diagonal = at(i, i);
        const glm::dvec3 floor = 1e-14 * glm::dvec3(diagonal[0].x, diagonal[1].y, diagonal[2].z);
        for (std::size_t j = first_[i]; j < i; ++j) {
            const std::size_t first = std::max(first_[i], first_[j]);
            const glm::dmat3* own = &at(i, first);
            const glm::dmat3* above = &at(j, first);
            glm::dmat3 sum = at(i, j);
            for (std::size_t k = 0; k < j - first; ++k) subtract_product(sum, own[k], above[k]);
            const glm::dmat3& inverse = at(j, j);
            sum = {sum[0] * inverse[0].x, sum[0] * inverse[0].y + sum[1] * inverse[1].y,
                   sum[0] * inverse[0].z + sum[1] * inverse[1].z + sum[2] * inverse[2].z};
            at(i, j) = sum;
            subtract_product(diagonal, sum, sum);
        }
        at(i, i) = inverse_factor(diagonal, floor);
    }
}

void EnvelopeMatrix::solve(Range rows, std::span<glm::dvec3> vector) const {
    for (std::size_t i = rows.begin; i < rows.end; ++i) {
        const glm::dmat3* block = &blocks_[starts_[i]];
        glm::dvec3 sum = vector[i];
        for (std::size_t j = first_[i]; j < i; ++j) sum -= *block++ * vector[j];
        vector[i] = *block * sum;
    }
    for (std::size_t i = rows.end; i-- > rows.begin;) {
        // In GLM, a vector times a matrix is the transposed matrix times the vector.
        const glm::dvec3 value = vector[i] = vector[i] * blocks_[starts_[i + 1] - 1];
        const glm::dmat3* block = &blocks_[starts_[i]];
        for (std::size_t j = first_[i]; j < i; ++j) vector[j] -= value * *block++;
    }
}

} // namespace whorl
