#include "method/poisson/coarse_level.h"

#include <glm/common.hpp>

#include <algorithm>
#include <array>

namespace whorl {
namespace {

/// One axis of a fine grid and of its coarse one. Lengths are in whole fine cells.
struct Ruler {
    int cells;
    double last;
    AxisBoundary axis;

    [[nodiscard]] int coarse_cells() const { return (cells + 1) / 2; }
    [[nodiscard]] double width(int i) const { return i < cells - 1 ? 1 : i < cells ? last : 0; }
    [[nodiscard]] double coarse_width(int i) const { return width(2 * i) + width(2 * i + 1); }
    /// Between the centres on either side of the low face of a cell, ghosts included.
    [[nodiscard]] double gap(int i) const {
        return (width(axis.inside(i - 1, cells)) + width(axis.inside(i, cells))) / 2;
    }
    [[nodiscard]] double coarse_gap(int i) const {
        const int count = coarse_cells();
        return (coarse_width(axis.inside(i - 1, count)) + coarse_width(axis.inside(i, count))) / 2;
    }
    [[nodiscard]] float reach(int i) const {
        return static_cast<float>(width(i ^ 1) / 2 / coarse_gap(i / 2 + i % 2));
    }
};

std::array<Ruler, 3> rulers_of(const Poisson& fine, Vec3 last) {
    return {{{fine.grid().columns, last.x, fine.boundary().x},
             {fine.grid().rows, last.y, fine.boundary().y},
             {fine.grid().depth(), last.z, fine.boundary().z}}};
}

/// A coarse face is as open as its fine faces together, across a wider gap. In 3D the whole
/// equation is then halved, so that an open face weighs the same on each grid.
auto coarse_weights(const Poisson& fine, Vec3 fine_last) {
    return [&fine, rulers = rulers_of(fine, fine_last)](int axis, glm::ivec3 coarse) {
        const glm::ivec3 count = fine.grid().counts();
        const glm::ivec3 face = glm::min(2 * coarse, count);
        glm::ivec3 last = glm::min(face + 1, count - 1);
        last[axis] = face[axis];
        double sum = 0;
        for_cells(face, last, [&](glm::ivec3 part) { sum += fine.weight(axis, part); });
        if (fine.grid().is_3d()) sum /= 2;
        const Ruler& ruler = rulers[axis];
        if (face[axis] > 0 && face[axis] + 2 < ruler.cells) return static_cast<float>(sum / 2);
        return static_cast<float>(sum * ruler.gap(face[axis]) / ruler.coarse_gap(coarse[axis]));
    };
}

/// A coarse cell has the mean mass of its fine cells. Its centre is half a fine cell further from a
/// wall than theirs, and that resistance is in series with the wall's.
auto coarse_sinks(const Poisson& fine) {
    return [&fine](glm::ivec3 coarse) {
        const Grid& grid = fine.grid();
        Poisson::Sink sum{0, 0};
        for_cells(2 * coarse, glm::min(2 * coarse + 1, grid.counts() - 1), [&](glm::ivec3 cell) {
            const auto [mass, wall] = fine.sink(cell);
            sum.mass += mass / 4;
            sum.wall += wall / (1 + wall / (2 * Poisson::open_weight));
        });
        return grid.is_3d() ? Poisson::Sink{sum.mass / 2, sum.wall / 2} : sum;
    };
}

void weigh_coarse(Poisson& coarse, const Poisson& fine, Vec3 fine_last, Patch patch) {
    if (fine.leak() > 0) coarse.set_sinks(coarse_sinks(fine), patch);
    coarse.reweigh(coarse_weights(fine, fine_last), patch);
}

Poisson coarsen(const Poisson& fine, Vec3 fine_last) {
    const Grid grid = CoarseLevel::grid_for(fine.grid());
    const float leak = CoarseLevel::leak_under(fine);
    if (fine.is_open() && CoarseLevel::stays_open(fine.grid()))
        return {grid, fine.boundary(), {}, leak};
    Poisson coarse(grid, fine.boundary(), coarse_weights(fine, fine_last), leak);
    if (leak > 0) weigh_coarse(coarse, fine, fine_last, Patch::all_of(grid));
    return coarse;
}

} // namespace

CoarseLevel::CoarseLevel(const Poisson& fine, Vec3 fine_last)
    : equation(coarsen(fine, fine_last)), column_reach({equation.x.columns(), 2}) {
    const auto rulers = rulers_of(fine, fine_last);
    const auto& [across, up, through] = rulers;
    for (int axis = 0; axis < 3; ++axis)
        last[axis] = rulers.at(axis).coarse_width(rulers.at(axis).coarse_cells() - 1) / 2;
    for (int z = 0; z < fine.grid().layers; ++z) layer_reach.push_back(through.reach(z));
    for (int x = 0; x < across.cells; ++x) column_reach(x / 2, x % 2) = across.reach(x);
    for (int y = 0; y < up.cells; ++y) row_reach.push_back(up.reach(y));
}

void CoarseLevel::reweigh(const Poisson& fine, Vec3 fine_last, Patch patch) {
    weigh_coarse(equation.poisson, fine, fine_last, patch);
    beside_solids = true;
}

Grid CoarseLevel::grid_for(const Grid& fine) {
    return {(fine.columns + 1) / 2, (fine.rows + 1) / 2, 2 * fine.h, (fine.layers + 1) / 2};
}

bool CoarseLevel::stays_open(const Grid& fine) {
    return fine.columns % 2 == 0 && fine.rows % 2 == 0 && fine.layers % 2 == 0;
}

} // namespace whorl
