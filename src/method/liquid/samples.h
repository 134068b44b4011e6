#pragma once

#include "base/compiler_hints.h"
#include "grid/field.h"

#include <glm/common.hpp>

// Loops over the fields of a liquid. They all have the pressure's grid, so one index stands for a
// cell, its low faces and its first corner. Positions are in cells from the corner of the box.
namespace whorl::liquid {

using Index = std::ptrdiff_t;

[[nodiscard]] inline Index index_at(const Field& field, int x, int y) {
    return y * field.stride() + x;
}

/// Calls `work(index)` for the cells of `patch`, in a loop that the compiler may vectorise.
template <class Work>
void for_indices(const Field& field, Patch patch, const Work& work) {
    for (int y = patch.low.y; y < patch.high.y; ++y) {
        const Index end = index_at(field, patch.high.x, y);
        WHORL_VECTORISE
        for (Index i = index_at(field, patch.low.x, y); i < end; ++i) work(i);
    }
}

template <class Work>
void for_indices(const Field& field, const Work& work) {
    for_indices(field, Patch::all_of(field.grid()), work);
}

/// The sum of `term(index)` over the cells of `patch`.
template <class Term>
[[nodiscard]] double sum_over(const Field& field, Patch patch, const Term& term) {
    double total = 0;
    for (int y = patch.low.y; y < patch.high.y; ++y) {
        const Index end = index_at(field, patch.high.x, y);
        float sum = 0;
        WHORL_VECTORISE_SUM(sum)
        for (Index i = index_at(field, patch.low.x, y); i < end; ++i) sum += term(i);
        total += sum;
    }
    return total;
}

/// Fills the ghost cells along the periodic axes, and leaves the others as they are.
inline void wrap_ghosts(Field& field) {
    const int columns = field.columns();
    const int rows = field.rows();
    for (int y = -1; y <= rows && field.boundary().x.periodic; ++y)
        field.row(y)[-1] = field.row(y)[columns - 1], field.row(y)[columns] = field.row(y)[0];
    if (!field.boundary().y.periodic) return;
    std::copy_n(field.row(rows - 1) - 1, columns + 2, field.row(-1) - 1);
    std::copy_n(field.row(0) - 1, columns + 2, field.row(rows) - 1);
}

/// The four cell centres around a position in the box, with the weights of linear interpolation.
struct CentreStencil {
    CentreStencil(const Field& field, glm::vec2 at) : stride(field.stride()) {
        const glm::ivec2 high = glm::min(glm::ivec2(at + 0.5F), {field.columns(), field.rows()});
        fraction = at + 0.5F - glm::vec2(high);
        first = index_at(field, high.x - 1, high.y - 1);
    }

    /// `values` is row 0 of a field whose ghost cells are filled.
    [[nodiscard]] float sample(const float* values) const {
        const float* const at = values + first;
        return glm::mix(glm::mix(at[0], at[1], fraction.x),
                        glm::mix(at[stride], at[stride + 1], fraction.x), fraction.y);
    }
    /// What this adds to the ghost cells is for `fold_ghosts`.
    void spread(float amount, float* values) const {
        float* const at = values + first;
        const float upper = amount * fraction.y;
        const float lower = amount - upper;
        at[0] += lower - lower * fraction.x, at[1] += lower * fraction.x;
        at[stride] += upper - upper * fraction.x, at[stride + 1] += upper * fraction.x;
    }

    Index stride;
    Index first;
    glm::vec2 fraction;
};

/// Moves what was spread beyond the box to the cell that the ghost cell mirrors or repeats.
inline void fold_ghosts(Field& field) {
    const int columns = field.columns();
    const int rows = field.rows();
    for (int y = -1; y <= rows; ++y)
        for (const int x : {-1, columns})
            field.row(y)[field.boundary().x.wrap_or_clamp(x, columns)] += field.row(y)[x];
    for (const int y : {-1, rows})
        for (int x = 0; x < columns; ++x)
            field.row(field.boundary().y.wrap_or_clamp(y, rows))[x] += field.row(y)[x];
}

} // namespace whorl::liquid
