#pragma once

#include "whorl/field_view.h"

#include <glm/vec3.hpp>

#include <cstdint>
#include <vector>

namespace whorl::live {

/// A copy of one channel of the ink of a 3D scene.
class Volume {
public:
    /// A field of more than `most` cells is averaged down, by the same factor along each axis.
    void copy(FieldView from, std::int64_t most);
    /// Becomes the size of a − b, on the finer of their grids.
    void subtract(const Volume& a, const Volume& b);
    /// Keeps the memory.
    void clear() { size_ = glm::ivec3(0); }

    [[nodiscard]] bool empty() const { return size_.x == 0; }
    [[nodiscard]] FieldView view() const {
        return {values_.data(), size_.x, size_.y,
                size_.x,        size_.z, std::ptrdiff_t{size_.x} * size_.y};
    }

private:
    void resize(glm::ivec3 size);
    [[nodiscard]] std::size_t index(glm::ivec3 cell) const {
        return (static_cast<std::size_t>(cell.z) * size_.y + cell.y) * size_.x + cell.x;
    }

    std::vector<float> values_;
    glm::ivec3 size_{0};
};

} // namespace whorl::live
