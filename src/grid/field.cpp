#include "grid/field.h"

#include <glm/common.hpp>

#include <algorithm>
#include <limits>
#include <new>

namespace whorl {
namespace {

/// The gap after a row holds its right ghost cell and the next row's left one.
std::ptrdiff_t stride_for(const Grid& grid) {
    return round_up(grid.columns, std::ptrdiff_t{2} * max_lanes) + ghost_floats(grid.is_3d());
}

std::size_t floats_for(const Grid& grid) {
    const std::uint64_t bytes = Field::bytes(grid);
    // In the browser, the size of a large field does not fit in an address.
    if (bytes > std::numeric_limits<std::ptrdiff_t>::max()) throw std::bad_alloc();
    return static_cast<std::size_t>(bytes / sizeof(float));
}

} // namespace

Field::Field(const Grid& grid, const Boundary& boundary)
    : Field(grid, boundary, floats_for(grid)) {}

Field::Field(const Grid& grid, const Boundary& boundary, std::size_t floats)
    : grid_(grid), boundary_(boundary), ghosts_(boundary, grid),
      inhomogeneous_(grid.is_3d()
                         ? boundary.x.is_inhomogeneous() || boundary.y.has_outflow_face() ||
                               boundary.z.has_outflow_face()
                         : boundary.is_inhomogeneous()),
      stride_(stride_for(grid)), layer_stride_(grid.is_3d() ? (grid.rows + 2) * stride_ : 0),
      floats_(floats), edge_tables_(edge_table_start(max_sides)) {}

std::size_t edge_table_size(int side, const Grid& grid) {
    return edge_table_index(side, grid, grid.counts()) + 1;
}

std::size_t edge_table_index(int side, const Grid& grid, glm::ivec3 cell) {
    std::size_t index = 0;
    for (int axis = grid.axes() - 1; axis >= 0; --axis)
        if (axis != side / 2) index = index * (grid.counts()[axis] + 2) + (cell[axis] + 1);
    return index;
}

std::size_t Field::edge_table_start(int side) const {
    std::size_t first = 0;
    for (int earlier = 0; earlier < side; ++earlier)
        if (boundary_[earlier / 2].ends[earlier % 2].tabulated)
            first += edge_table_size(earlier, grid_);
    return first;
}

std::span<float> Field::edge_table(int side) {
    return std::span(edge_tables_).subspan(edge_table_start(side), edge_table_size(side, grid_));
}

void Field::set_edge_value(int side, float value) {
    boundary_[side / 2].ends[side % 2].value = value;
    ghosts_ = Ghosts(boundary_, grid_);
}

void Field::copy_edge_values(const Field& source) {
    for (int axis = 0; axis < 3; ++axis) boundary_[axis].ends = source.boundary_[axis].ends;
    ghosts_ = Ghosts(boundary_, grid_);
    edge_tables_ = source.edge_tables_;
}

float Field::edge_constant(const Ghost& ghost, int side, glm::ivec3 cell) const {
    const float constant = ghost.constant_at(cell, grid_);
    if (!ghost.tabulated) return constant;
    return constant * edge_tables_[edge_table_start(side) + edge_table_index(side, grid_, cell)];
}

std::uint64_t Field::bytes(const Grid& grid) {
    const auto rows =
        static_cast<std::uint64_t>(grid.rows + 2) * (grid.is_3d() ? grid.layers + 2 : 1);
    // A vector may be loaded from any sample, so there is room for one before and after the rows.
    return (std::uint64_t{2} * max_lanes + rows * stride_for(grid)) * sizeof(float);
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

void Field::fill_ghost_row(const Ghost& ghost, Row from, Row to) {
    float* const cells = row(to);
    const float* const source = row(from);
    const int last = columns();
    const float sign = ghost.sign;
    const float constant = ghost.constant;
    if (constant == 0)
        std::transform(source - 1, source + last + 1, cells - 1,
                       [=](float value) { return sign * value; });
    else if (ghost.is_uniform())
        std::transform(source - 1, source + last + 1, cells - 1,
                       [=](float value) { return sign * value + constant; });
    else {
        const int side = &ghost == &ghosts_.bottom ? 2
                         : &ghost == &ghosts_.top  ? 3
                         : &ghost == &ghosts_.back ? 4
                                                   : 5;
        for (int x = -1; x <= last; ++x)
            cells[x] = sign * source[x] + edge_constant(ghost, side, from.cell(x));
    }
}

void Field::fill_block_ghosts(Rows rows, bool keep_outflow) {
    const bool has_outflow = boundary_.x.has_outflow_face() || boundary_.y.has_outflow_face() ||
                             boundary_.z.has_outflow_face();
    if (inhomogeneous_ && ((keep_outflow && has_outflow) || !ghosts_.left.is_uniform() ||
                           !ghosts_.right.is_uniform())) {
        for (const Row at : rows) fill_general_ghosts(at, keep_outflow);
        return;
    }
    const Ghost left = ghosts_.left;
    const Ghost right = ghosts_.right;
    const std::ptrdiff_t stride = stride_;
    const Span ys = rows.ys;
    // Adding −0 changes no bit.
    const float left_constant = inhomogeneous_ ? left.constant : -0.0F;
    const float right_constant = inhomogeneous_ ? right.constant : -0.0F;
    for (int z = rows.zs.begin; z < rows.zs.end; ++z) {
        float* cells = row({ys.begin, z});
        for (int y = ys.begin; y < ys.end; ++y, cells += stride) {
            cells[left.at] = left.sign * cells[left.from] + left_constant;
            cells[right.at] = right.sign * cells[right.from] + right_constant;
        }
        for (const Ghost* ghost : {&ghosts_.bottom, &ghosts_.top})
            if (ys.contains(ghost->from)) fill_ghost_row(*ghost, {ghost->from, z}, {ghost->at, z});
        for (int y = ys.begin; y < ys.end && ghosts_.feeds_ghost_layer({y, z}); ++y)
            fill_ghost_layers({y, z}, false);
    }
}

void Field::fill_general_ghosts(Row at, bool keep_outflow) {
    fill_ghosts_in_layer(at, keep_outflow);
    if (ghosts_.feeds_ghost_layer(at)) fill_ghost_layers(at, keep_outflow);
}

void Field::fill_ghosts_in_layer(Row at, bool keep_outflow) {
    const auto fill_ends = [&](Row of) {
        float* const cells = row(of);
        for (const int end : {0, 1})
            if (const Ghost& ghost = end == 0 ? ghosts_.left : ghosts_.right;
                !(keep_outflow && boundary_.x.has_outflow_face(end)))
                cells[ghost.at] =
                    ghost.sign * cells[ghost.from] + edge_constant(ghost, end, of.cell(0));
    };
    fill_ends(at);
    for (const int end : {0, 1}) {
        const Ghost& ghost = end == 0 ? ghosts_.bottom : ghosts_.top;
        if (at.y != ghost.from) continue;
        if (keep_outflow && boundary_.y.has_outflow_face(end))
            fill_ends({ghost.at, at.z});
        else
            fill_ghost_row(ghost, at, {ghost.at, at.z});
    }
}

void Field::fill_ghost_layers(Row at, bool keep_outflow) {
    for (const int end : {0, 1}) {
        const Ghost& ghost = end == 0 ? ghosts_.back : ghosts_.front;
        if (at.z != ghost.from) continue;
        if (keep_outflow && boundary_.z.has_outflow_face(end))
            fill_ghosts_in_layer({at.y, ghost.at}, true);
        else
            ghosts_.with_ghost_rows(
                at, [&](int y) { fill_ghost_row(ghost, {y, at.z}, {y, ghost.at}); });
    }
}

double Field::sample(Vec3 at) const {
    at = glm::max(at, 0.0) - offset();
    const glm::ivec3 low = glm::min(glm::ivec3(at + 1.0), grid_.counts()) - 1;
    const auto along_x = [&](const float* cells) {
        return cells[low.x] + (at.x - low.x) * (double{cells[low.x + 1]} - cells[low.x]);
    };
    const auto in_layer = [&](int z) {
        const double below = along_x(row({low.y, z}));
        return below + (at.y - low.y) * (along_x(row({low.y + 1, z})) - below);
    };
    const double behind = in_layer(low.z);
    return grid_.is_3d() ? behind + (at.z - low.z) * (in_layer(low.z + 1) - behind) : behind;
}

} // namespace whorl
