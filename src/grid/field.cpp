#include "grid/field.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace whorl {
namespace {

/// The spare vector holds this row's right ghost and the next row's left ghost.
std::ptrdiff_t stride_for(const Grid& grid) {
    return round_up(grid.columns, std::ptrdiff_t{2} * max_lanes) + max_lanes;
}

std::size_t floats_for(const Grid& grid) {
    return static_cast<std::size_t>(max_lanes + (grid.rows + 2) * stride_for(grid) *
                                                    (grid.is_3d() ? grid.layers + 2 : 1));
}

bool has_free_face(const Boundary& boundary) {
    return boundary.y.has_free_face(0) || boundary.y.has_free_face(1) ||
           boundary.z.has_free_face(0) || boundary.z.has_free_face(1);
}

} // namespace

Field::Field(const Grid& grid, const Boundary& boundary)
    : grid_(grid), boundary_(boundary), ghosts_(boundary, grid),
      driven_(grid.is_3d() ? boundary.x.is_driven() || has_free_face(boundary)
                           : boundary.is_driven()),
      stride_(stride_for(grid)), layer_stride_(grid.is_3d() ? (grid.rows + 2) * stride_ : 0),
      floats_(floats_for(grid)) {}

std::size_t Field::bytes(const Grid& grid) {
    return floats_for(grid) * sizeof(float);
}

std::vector<Field> make_fields(std::size_t count, const Grid& grid, const Boundary& boundary) {
    std::vector<Field> fields;
    fields.reserve(count);
    while (fields.size() < count) fields.emplace_back(grid, boundary);
    return fields;
}

void Field::add(float constant) {
    for_blocks(grid_, 0, slab_count(grid_), [&](Rows rows) {
        for (const Row at : rows)
            for (float& value : std::span(row(at), columns())) value += constant;
        fill_ghosts(rows);
    });
}

void Field::assign(FieldView values) {
    const auto copy = [&] {
        for (const Row at : Rows{{0, values.rows}, {0, values.layers}})
            std::copy_n(values.layer(at.z).row(at.y).data(), values.columns, row(at));
    };
    copy();
    fill_ghosts();
    if (offset() != Vec3(0.5)) copy();
}

void Field::resample(const Field& source) {
    if (source.grid_.counts() == grid_.counts() && source.offset() == offset())
        return assign(source.view());
    const Vec3 ratio = Vec3(source.grid_.counts()) / Vec3(grid_.counts());
    const glm::ivec3 taps = glm::ceil(ratio);
    for (const Row at : rows_of(grid_)) {
        for (int x = 0; x < columns(); ++x) {
            const Vec3 corner = Vec3(at.cell(x)) + (offset() - 0.5);
            double sum = 0;
            for_cells(glm::ivec3(0), taps - 1, [&](glm::ivec3 tap) {
                sum += source.sample((corner + (Vec3(tap) + 0.5) / Vec3(taps)) * ratio);
            });
            row(at)[x] = static_cast<float>(sum / taps.x / taps.y / taps.z);
        }
        fill_ghosts(at);
    }
}

void Field::mirror(const Ghost& ghost, Row from, Row to) {
    float* const cells = row(to);
    const float* const source = row(from);
    const int last = columns();
    const float sign = ghost.sign;
    const float add = ghost.add;
    if (add == 0)
        std::transform(source - 1, source + last + 1, cells - 1,
                       [=](float value) { return sign * value; });
    else if (ghost.parabolic == 0)
        std::transform(source - 1, source + last + 1, cells - 1,
                       [=](float value) { return sign * value + add; });
    else
        for (int x = -1; x <= last; ++x)
            cells[x] = sign * source[x] + ghost.added(from.cell(x), grid_);
}

void Field::renew_block(Rows rows, bool keep_free) {
    const bool has_outflow =
        boundary_.x.has_free_face(0) || boundary_.x.has_free_face(1) || has_free_face(boundary_);
    if (driven_ && ((keep_free && has_outflow) || ghosts_.left.parabolic != 0 ||
                    ghosts_.right.parabolic != 0)) {
        for (const Row at : rows) renew_driven(at, keep_free);
        return;
    }
    const Ghost left = ghosts_.left;
    const Ghost right = ghosts_.right;
    const std::ptrdiff_t stride = stride_;
    const Span ys = rows.ys;
    // Adding −0 changes no bit.
    const float left_add = driven_ ? left.add : -0.0F;
    const float right_add = driven_ ? right.add : -0.0F;
    for (int z = rows.zs.begin; z < rows.zs.end; ++z) {
        float* cells = row({ys.begin, z});
        for (int y = ys.begin; y < ys.end; ++y, cells += stride) {
            cells[left.at] = left.sign * cells[left.from] + left_add;
            cells[right.at] = right.sign * cells[right.from] + right_add;
        }
        for (const Ghost* ghost : {&ghosts_.bottom, &ghosts_.top})
            if (ys.holds(ghost->from)) mirror(*ghost, {ghost->from, z}, {ghost->at, z});
        for (int y = ys.begin; y < ys.end && ghosts_.reach_past_layer({y, z}); ++y)
            renew_past_layer({y, z}, false);
    }
}

void Field::renew_driven(Row at, bool keep_free) {
    renew_in_layer(at, keep_free);
    if (ghosts_.reach_past_layer(at)) renew_past_layer(at, keep_free);
}

void Field::renew_in_layer(Row at, bool keep_free) {
    const auto renew_sides = [&](Row of) {
        float* const cells = row(of);
        for (const int end : {0, 1})
            if (const Ghost& ghost = end == 0 ? ghosts_.left : ghosts_.right;
                !(keep_free && boundary_.x.has_free_face(end)))
                cells[ghost.at] = ghost.sign * cells[ghost.from] + ghost.added(of.cell(0), grid_);
    };
    renew_sides(at);
    for (const int end : {0, 1}) {
        const Ghost& ghost = end == 0 ? ghosts_.bottom : ghosts_.top;
        if (at.y != ghost.from) continue;
        if (keep_free && boundary_.y.has_free_face(end))
            renew_sides({ghost.at, at.z});
        else
            mirror(ghost, at, {ghost.at, at.z});
    }
}

void Field::renew_past_layer(Row at, bool keep_free) {
    for (const int end : {0, 1}) {
        const Ghost& ghost = end == 0 ? ghosts_.back : ghosts_.front;
        if (at.z != ghost.from) continue;
        if (keep_free && boundary_.z.has_free_face(end))
            renew_in_layer({at.y, ghost.at}, true);
        else
            ghosts_.with_ghost_rows(at, [&](int y) { mirror(ghost, {y, at.z}, {y, ghost.at}); });
    }
}

double Field::sample(Vec3 at) const {
    at = glm::max(at, 0.0) - offset();
    const glm::ivec3 low = glm::min(glm::ivec3(at + 1.0), grid_.counts()) - 1;
    const auto along = [&](const float* cells) {
        return cells[low.x] + (at.x - low.x) * (double{cells[low.x + 1]} - cells[low.x]);
    };
    const auto across = [&](int z) {
        const double below = along(row({low.y, z}));
        return below + (at.y - low.y) * (along(row({low.y + 1, z})) - below);
    };
    const double behind = across(low.z);
    return grid_.is_3d() ? behind + (at.z - low.z) * (across(low.z + 1) - behind) : behind;
}

} // namespace whorl
