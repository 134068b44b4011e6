#include "cpu/field.h"

#include <glm/common.hpp>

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

Field::Field(const Grid& grid, const Boundary& boundary)
    : grid_(grid), boundary_(boundary), ghosts_(boundary, grid.columns, grid.rows),
      driven_(boundary.is_driven()), stride_(stride_for(grid)), floats_(floats_for(grid)) {}

std::size_t Field::bytes(const Grid& grid) {
    return floats_for(grid) * sizeof(float);
}

void Field::renew_ghosts() {
    for (int y = 0; y < rows(); ++y) renew_ghosts(y);
}

void Field::assign(FieldView values) {
    const auto copy = [&] {
        for (int y = 0; y < values.rows; ++y)
            std::copy_n(values.row(y).data(), values.columns, row(y));
    };
    copy();
    renew_ghosts();
    if (boundary_.x.on_faces || boundary_.y.on_faces) copy();
}

void Field::resample(const Field& source) {
    if (source.columns() == columns() && source.rows() == rows() && source.offset() == offset())
        return assign(source.view());
    const Vec2 ratio = Vec2(source.columns(), source.rows()) / Vec2(columns(), rows());
    const glm::ivec2 taps(std::ceil(ratio.x), std::ceil(ratio.y));
    for (int y = 0; y < rows(); ++y) {
        for (int x = 0; x < columns(); ++x) {
            const Vec2 corner = Vec2(x, y) + (offset() - 0.5);
            double sum = 0;
            for (int j = 0; j < taps.y; ++j)
                for (int i = 0; i < taps.x; ++i)
                    sum += source.sample((corner + (Vec2(i, j) + 0.5) / Vec2(taps)) * ratio);
            row(y)[x] = static_cast<float>(sum / taps.x / taps.y);
        }
        renew_ghosts(y);
    }
}

void Field::renew_row(Ghost ghost) {
    std::transform(row(ghost.from) - 1, row(ghost.from) + columns() + 1, row(ghost.at) - 1,
                   [sign = ghost.sign](float value) { return sign * value; });
}

void Field::renew_driven(int y, bool keep_free) {
    const auto is_kept = [&](const Axis& axis, int end) {
        return keep_free && axis.has_free_face(end);
    };
    const auto renew_sides = [&](int of) {
        float* const cells = row(of);
        for (const int end : {0, 1})
            if (const Ghost& ghost = end == 0 ? ghosts_.left : ghosts_.right;
                !is_kept(boundary_.x, end))
                cells[ghost.at] = ghost.sign * cells[ghost.from] + ghost.added(of, rows());
    };
    renew_sides(y);
    for (const int end : {0, 1}) {
        const Ghost& ghost = end == 0 ? ghosts_.bottom : ghosts_.top;
        if (y != ghost.from) continue;
        if (is_kept(boundary_.y, end)) {
            renew_sides(ghost.at);
            continue;
        }
        renew_row(ghost);
        for (int x = -1; x <= columns() && ghost.add != 0; ++x)
            row(ghost.at)[x] += ghost.added(x, columns());
    }
}

double Field::sample(Vec2 at) const {
    at = glm::max(at, 0.0) - offset();
    const int x = std::min(static_cast<int>(at.x + 1), columns()) - 1;
    const int y = std::min(static_cast<int>(at.y + 1), rows()) - 1;
    const auto along = [&](const float* cells) {
        return cells[x] + (at.x - x) * (double{cells[x + 1]} - cells[x]);
    };
    const double below = along(row(y));
    return below + (at.y - y) * (along(row(y + 1)) - below);
}

} // namespace whorl::cpu
