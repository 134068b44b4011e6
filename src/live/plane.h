#pragma once

#include "base/field_texture.h"
#include "whorl/field_view.h"

#include <glm/vec2.hpp>

#include <vector>

namespace whorl::live {

/// A copy of one field that is sampled at the centres of its cells.
class Plane {
public:
    /// Values are cut off here, so that a shader can square those of a flow that has blown up.
    static constexpr float largest = 1e15F;

    /// A field with more than `finest` cells along an axis is averaged down to fit.
    void copy(FieldView from, glm::ivec2 finest);
    /// Becomes a − b, on the finer of their grids.
    void subtract(FieldView a, FieldView b);
    /// For fields that cannot be shown with a sign.
    void drop_signs();
    /// Keeps the memory.
    void clear() { size_ = {0, 0}; }

    [[nodiscard]] bool empty() const { return size_.x == 0; }
    [[nodiscard]] FieldView view() const { return {values_.data(), size_.x, size_.y, size_.x}; }

private:
    void resize(glm::ivec2 size);
    void average(FieldView from);
    /// Interpolates a field that is no finer than this one.
    void add(FieldView field, float weight);
    [[nodiscard]] float* row(int y) { return values_.data() + std::ptrdiff_t{y} * size_.x; }

    std::vector<float> values_;
    glm::ivec2 size_{0, 0};
};

} // namespace whorl::live
