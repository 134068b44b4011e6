#pragma once

#include "base/grid.h"
#include "base/quantities.h"
#include "whorl/session.h"

#include <list>
#include <vector>

namespace whorl::app {

/// Owns unpadded fields on one grid, for writers that need them after the session has moved on.
class FieldCopies {
public:
    explicit FieldCopies(const Grid& grid) : grid_(grid) {}

    /// Makes a field of the numbers that `value(x, y, z)` returns.
    template <class Value>
    FieldView make(const Value& value) {
        std::vector<float>& values = fields_.emplace_back();
        values.reserve(grid_.cells());
        for (int z = 0; z < grid_.depth(); ++z)
            for (int y = 0; y < grid_.rows; ++y)
                for (int x = 0; x < grid_.columns; ++x) values.push_back(value(x, y, z));
        return {values.data(), grid_.columns, grid_.rows,
                grid_.columns, grid_.depth(), std::ptrdiff_t{grid_.columns} * grid_.rows};
    }

    /// Copies a field of the session. In 2D, a quantity that exists only in 3D gives an empty view.
    FieldView of(Session& session, Quantity quantity) {
        if (is_only_3d(quantity) && !grid_.is_3d()) return {};
        const FieldView field = session.view(quantity);
        return make([&](int x, int y, int z) { return field.layer(z)(x, y); });
    }

    std::vector<FieldView> of(Session& session, const parts::Axes& vector) {
        return {of(session, vector[0]), of(session, vector[1]), of(session, vector[2])};
    }

private:
    Grid grid_;
    std::list<std::vector<float>> fields_;
};

} // namespace whorl::app
