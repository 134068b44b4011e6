#include "cpu/field.h"

#include <algorithm>
#include <cmath>

namespace whorl::cpu {
namespace {

/// The spare vector holds this row's right ghost and the next row's left ghost.
std::ptrdiff_t stride_for(const Grid& grid) {
    return round_up(grid.columns, std::ptrdiff_t{2} * max_lanes) + max_lanes;
}

std::size_t floats_for(const Grid& grid) {
    return static_cast<std::size_t>(max_lanes + (grid.rows + 2) * stride_for(grid));
}

} // namespace

Field::Field(const Grid& grid, Reflection reflection)
    : grid_(grid), reflection_(reflection), stride_(stride_for(grid)), floats_(floats_for(grid)) {}

std::size_t Field::bytes(const Grid& grid) {
    return floats_for(grid) * sizeof(float);
}

void Field::assign(FieldView values) {
    for (int y = 0; y < rows(); ++y) {
        std::copy_n(values.row(y).data(), columns(), row(y));
        reflect(y);
    }
}

void Field::resample(const Field& source) {
    if (source.columns() == columns() && source.rows() == rows()) return assign(source.view());
    const Vec2 ratio = Vec2(source.columns(), source.rows()) / Vec2(columns(), rows());
    const glm::ivec2 taps(std::ceil(ratio.x), std::ceil(ratio.y));
    for (int y = 0; y < rows(); ++y) {
        for (int x = 0; x < columns(); ++x) {
            double sum = 0;
            for (int j = 0; j < taps.y; ++j)
                for (int i = 0; i < taps.x; ++i)
                    sum += source.sample((Vec2(x, y) + (Vec2(i, j) + 0.5) / Vec2(taps)) * ratio -
                                         offset);
            row(y)[x] = static_cast<float>(sum / taps.x / taps.y);
        }
        reflect(y);
    }
}

void Field::reflect_row(int inside, int ghost) {
    std::transform(row(inside) - 1, row(inside) + columns() + 1, row(ghost) - 1,
                   [sign = reflection_.y](float value) { return sign * value; });
}

double Field::sample(Vec2 at) const {
    const int x = static_cast<int>(at.x + 1) - 1;
    const int y = static_cast<int>(at.y + 1) - 1;
    const auto along = [&](const float* cells) {
        return cells[x] + (at.x - x) * (double{cells[x + 1]} - cells[x]);
    };
    const double below = along(row(y));
    return below + (at.y - y) * (along(row(y + 1)) - below);
}

} // namespace whorl::cpu
