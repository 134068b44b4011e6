#pragma once

#include "base/grid.h"

#include <algorithm>
#include <cstddef>

// Ranges and loops over the cells of a grid. All kernels work along rows, so a third axis only
// changes which rows there are, and how many neighbours each has.
namespace whorl {

struct Span {
    int begin = 0;
    int end = 0;

    [[nodiscard]] bool contains(int index) const { return index >= begin && index < end; }
};

/// The cells that share a y and a z. In 2D a plain y converts to it.
struct Row {
    constexpr Row(int row, int layer = 0) : y(row), z(layer) {}

    /// A move along x gives the same row.
    [[nodiscard]] constexpr Row moved(int axis, int by) const {
        return {axis == 1 ? y + by : y, axis == 2 ? z + by : z};
    }
    [[nodiscard]] glm::ivec3 cell(int x) const { return {x, y, z}; }

    int y;
    int z;
};

[[nodiscard]] inline Row row_of(glm::ivec3 cell) {
    return {cell.y, cell.z};
}

[[nodiscard]] inline glm::ivec3 step_along(int axis) {
    return {axis == 0, axis == 1, axis == 2};
}

/// Side k of a cell or of the box is normal to the axis k / 2. The order is −x, +x, −y, +y, −z, +z.
inline constexpr int max_sides = 6;

[[nodiscard]] inline glm::ivec3 toward_side(int side) {
    return step_along(side / 2) * (side % 2 == 0 ? -1 : 1);
}

/// The index of the face on a side of a cell, among the faces that are normal to that side's axis.
[[nodiscard]] inline glm::ivec3 face_of(glm::ivec3 cell, int side) {
    return cell + side % 2 * step_along(side / 2);
}

/// The cell that has `face` on that side.
[[nodiscard]] inline glm::ivec3 cell_with_face(glm::ivec3 face, int side) {
    return face - side % 2 * step_along(side / 2);
}

/// A block of rows, in the order of memory.
struct Rows {
    struct Iterator {
        Row row;
        Span ys;

        [[nodiscard]] Row operator*() const { return row; }
        void operator++() {
            if (++row.y == ys.end) row = {ys.begin, row.z + 1};
        }
        [[nodiscard]] bool operator!=(int last) const { return row.z < last; }
    };

    [[nodiscard]] static Rows only(Row row) { return {{row.y, row.y + 1}, {row.z, row.z + 1}}; }

    [[nodiscard]] Row first() const { return {ys.begin, zs.begin}; }
    [[nodiscard]] Iterator begin() const { return {first(), ys}; }
    [[nodiscard]] int end() const { return ys.begin < ys.end ? zs.end : zs.begin; }

    Span ys;
    Span zs{0, 1};
};

/// A box of cells, from `low` up to but not including `high`.
struct Patch {
    glm::ivec2 low{0, 0};
    glm::ivec2 high{0, 0};
    Span layers{0, 1};

    [[nodiscard]] static Patch all_of(const Grid& grid) {
        return {{0, 0}, {grid.columns, grid.rows}, {0, grid.depth()}};
    }
    [[nodiscard]] static Patch between(glm::ivec3 low, glm::ivec3 high) {
        return {low, high, {low.z, high.z}};
    }
    [[nodiscard]] glm::ivec3 first() const { return {low, layers.begin}; }
    [[nodiscard]] glm::ivec3 last() const { return glm::ivec3(high, layers.end) - 1; }
    [[nodiscard]] Rows rows() const { return {{low.y, high.y}, layers}; }
    [[nodiscard]] Patch coarsened() const { return between(first() / 2, (last() + 2) / 2); }
};

/// The memory layout of a block of rows. It is the same for all fields on one grid.
struct Block {
    int columns;
    int rows = 1;
    int layers = 1;
    std::ptrdiff_t stride = 0;
    std::ptrdiff_t layer_stride = 0;
};

[[nodiscard]] inline Rows rows_of(const Grid& grid) {
    return {{0, grid.rows}, {0, grid.depth()}};
}

/// The rows of the faces normal to `axis`, including the faces past the last cells.
[[nodiscard]] inline Rows face_rows(const Grid& grid, int axis) {
    const glm::ivec3 count = grid.counts() + step_along(axis);
    return {{0, count.y}, {0, count.z}};
}

[[nodiscard]] inline int row_count(const Grid& grid) {
    return grid.rows * grid.depth();
}

[[nodiscard]] inline int index_of(Row row, const Grid& grid) {
    return row.z * grid.rows + row.y;
}

// A slab is one step along the last axis: a row in 2D, and a layer in 3D. Threads divide the slabs
// among them, and wavefronts travel through them.

[[nodiscard]] inline int slab_count(const Grid& grid) {
    return grid.is_3d() ? grid.layers : grid.rows;
}

[[nodiscard]] inline int cells_in_slab(const Grid& grid) {
    return grid.is_3d() ? grid.columns * grid.rows : grid.columns;
}

/// The rows of the slabs [begin, end).
[[nodiscard]] inline Rows rows_in(const Grid& grid, int begin, int end) {
    return grid.is_3d() ? Rows{{0, grid.rows}, {begin, end}} : Rows{{begin, end}};
}

inline constexpr int rows_in_shortest_block = 4;

/// The number of slabs of which a few fields fit in the L1 cache. If not even the shortest block
/// fits, a taller one at least loads fewer rows twice.
[[nodiscard]] inline int slabs_in_block(const Grid& grid) {
    if (grid.is_3d()) return std::max(2048 / cells_in_slab(grid), 1);
    return rows_in_shortest_block * (grid.columns > 1024 ? 2 : std::min(1024 / grid.columns, 6));
}

/// Calls `work(rows)` for the slabs [begin, end), a block at a time.
template <class Work>
void for_blocks(const Grid& grid, int begin, int end, const Work& work) {
    for (const int block = slabs_in_block(grid); begin < end; begin += block)
        work(rows_in(grid, begin, std::min(begin + block, end)));
}

/// Calls `work(cell)` for the cells from `low` to `high`, both included.
template <class Work>
void for_cells(glm::ivec3 low, glm::ivec3 high, const Work& work) {
    for (int z = low.z; z <= high.z; ++z)
        for (int y = low.y; y <= high.y; ++y)
            for (int x = low.x; x <= high.x; ++x) work(glm::ivec3(x, y, z));
}

/// Calls `work(face)` for the faces that make up one side of the box.
template <class Work>
void for_faces_on(int side, const Grid& grid, const Work& work) {
    glm::ivec3 low(0);
    glm::ivec3 high = grid.counts() - 1;
    low[side / 2] = high[side / 2] = side % 2 * grid.counts()[side / 2];
    for_cells(low, high, work);
}

/// The step from a cell's first corner to its last.
[[nodiscard]] inline glm::ivec3 cell_diagonal(const Grid& grid) {
    return {1, 1, grid.is_3d()};
}

} // namespace whorl
