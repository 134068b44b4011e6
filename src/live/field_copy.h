#pragma once

#include "whorl/field_view.h"

#include <glm/vec3.hpp>

#include <vector>

namespace whorl::live {

/// A copy of one 2D or 3D field that is sampled at the centres of its cells.
class FieldCopy {
public:
    /// Copies `from` onto a grid of `size`, which is no finer, by averaging blocks of cells. Values
    /// are clamped to ±1e15, so that a shader can square those of a flow that has blown up.
    void copy(FieldView from, glm::ivec3 size);
    /// Becomes a − b on the finer of their grids, or |a − b| if `absolute`. If either is empty, so
    /// is the result.
    void subtract(FieldView a, FieldView b, bool absolute);
    /// Empties it, but keeps its memory.
    void clear() { size_ = glm::ivec3(0); }

    [[nodiscard]] FieldView view() const {
        return {values_.data(), size_.x, size_.y,
                size_.x,        size_.z, std::ptrdiff_t{size_.x} * size_.y};
    }

private:
    void resize(glm::ivec3 size);
    void add(FieldView field, float weight);
    [[nodiscard]] float* row(int y, int z) {
        return values_.data() + (std::ptrdiff_t{z} * size_.y + y) * size_.x;
    }

    std::vector<float> values_;
    glm::ivec3 size_{0};
};

[[nodiscard]] inline glm::ivec3 cell_counts(FieldView field) {
    return {field.columns, field.rows, field.layers};
}

} // namespace whorl::live
