#include "method/poisson/coarse_level.h"

#include "base/compiler_hints.h"

#include <glm/common.hpp>

#include <array>

namespace whorl {
namespace {

/// One axis of a fine grid and of its coarse one. Lengths are in whole fine cells.
struct AxisCoarsening {
    int cells;
    double last;
    AxisBoundary axis;

    [[nodiscard]] int coarse_cells() const { return (cells + 1) / 2; }
    [[nodiscard]] double width(int i) const { return i < cells - 1 ? 1 : i < cells ? last : 0; }
    [[nodiscard]] double coarse_width(int i) const { return width(2 * i) + width(2 * i + 1); }
    /// The distance between the centres on either side of cell i's low face, ghost cells included.
    [[nodiscard]] double spacing(int i) const {
        return (width(axis.wrap_or_clamp(i - 1, cells)) + width(axis.wrap_or_clamp(i, cells))) / 2;
    }
    [[nodiscard]] double coarse_spacing(int i) const {
        const int count = coarse_cells();
        return (coarse_width(axis.wrap_or_clamp(i - 1, count)) +
                coarse_width(axis.wrap_or_clamp(i, count))) /
               2;
    }
    [[nodiscard]] float prolongation(int i) const {
        return static_cast<float>(width(i ^ 1) / 2 / coarse_spacing(i / 2 + i % 2));
    }
};

std::array<AxisCoarsening, 3> coarsened_axes(const Poisson& fine, Vec3 last) {
    return {{{fine.grid().columns, last.x, fine.boundary().x},
             {fine.grid().rows, last.y, fine.boundary().y},
             {fine.grid().depth(), last.z, fine.boundary().z}}};
}

/// A coarse face has the summed area of its fine faces, over a larger spacing. In 3D the whole
/// equation is then halved, so that an open face weighs the same on each level.
auto coarse_weights(const Poisson& fine, Vec3 fine_last) {
    return [&fine, axes = coarsened_axes(fine, fine_last), count = fine.grid().counts(),
            is_3d = fine.grid().is_3d()](int axis, glm::ivec3 coarse) {
        const glm::ivec3 face = glm::min(2 * coarse, count);
        const int across = axis == 0 ? 1 : 0;
        const int third = axis == 2 ? 1 : 2;
        const auto pair_from = [&](glm::ivec3 first) {
            const double own = fine.weight(axis, first);
            if (face[across] + 1 >= count[across]) return own;
            return own + fine.weight(axis, first + step_along(across));
        };
        double sum = pair_from(face);
        if (face[third] + 1 < count[third]) sum += pair_from(face + step_along(third));
        if (is_3d) sum /= 2;
        const AxisCoarsening& along = axes[axis];
        if (face[axis] > 0 && face[axis] + 2 < along.cells) return static_cast<float>(sum / 2);
        return static_cast<float>(sum * along.spacing(face[axis]) /
                                  along.coarse_spacing(coarse[axis]));
    };
}

/// A coarse cell has the mean mass of its fine cells. Its centre is half a fine cell further from a
/// Dirichlet surface than theirs, which adds a resistance in series.
auto coarse_terms(const Poisson& fine) {
    return [&fine](glm::ivec3 coarse) {
        const Grid& grid = fine.grid();
        Poisson::DiagonalTerms sum{0, 0};
        for_cells(2 * coarse, glm::min(2 * coarse + 1, grid.counts() - 1), [&](glm::ivec3 cell) {
            const auto [mass, dirichlet] = fine.diagonal_terms(cell);
            sum.mass += mass / 4;
            sum.dirichlet += dirichlet / (1 + dirichlet / (2 * Poisson::open_weight));
        });
        return grid.is_3d() ? Poisson::DiagonalTerms{sum.mass / 2, sum.dirichlet / 2} : sum;
    };
}

/// Whether each coarse cell of a 2D grid has four fine ones of equal size.
bool halves_evenly(const Poisson& fine, Vec3 fine_last) {
    const Grid& grid = fine.grid();
    return !grid.is_3d() && grid.columns % 2 == 0 && grid.rows % 2 == 0 &&
           Vec2(fine_last) == Vec2(1);
}

/// The same as the two above for such a grid, without their tests. A liquid needs it in each
/// substep.
void coarsen_evenly(Poisson& coarse, const Poisson& fine, Patch patch) {
    const auto child = [](const auto& field, glm::ivec3 at, int x, int y) {
        return field.half(2 * at.y + y, x)[at.x];
    };
    const auto in_series = [](float weight) {
        return weight / (1 + weight / (2 * Poisson::open_weight));
    };
    coarse.set_diagonal_terms(
        [&](glm::ivec3 at) {
            Poisson::DiagonalTerms sum{0, 0};
            WHORL_UNROLL(4)
            for (int k = 0; k < 4; ++k) {
                sum.mass += child(fine.masses(), at, k % 2, k / 2) / 4;
                sum.dirichlet += in_series(child(fine.dirichlet_weights(), at, k % 2, k / 2));
            }
            return sum;
        },
        patch);
    coarse.update_weights(
        [&](int axis, glm::ivec3 at) {
            return (child(fine.weights(axis), at, 0, 0) +
                    child(fine.weights(axis), at, axis, 1 - axis)) /
                   2;
        },
        patch);
}

WHORL_FLATTEN void set_coarse_weights(Poisson& coarse, const Poisson& fine, Vec3 fine_last,
                                      Patch patch) {
    if (fine.has_free_surface() && halves_evenly(fine, fine_last))
        return coarsen_evenly(coarse, fine, patch);
    if (fine.diagonal_shift() > 0) coarse.set_diagonal_terms(coarse_terms(fine), patch);
    coarse.update_weights(coarse_weights(fine, fine_last), patch);
}

Poisson coarsen(const Poisson& fine, Vec3 fine_last) {
    const auto [columns, rows, h, layers] = fine.grid();
    const Grid grid{(columns + 1) / 2, (rows + 1) / 2, 2 * h, (layers + 1) / 2};
    const float shift = CoarseLevel::coarse_shift(fine);
    if (fine.is_uniform() && columns % 2 == 0 && rows % 2 == 0 && layers % 2 == 0)
        return {grid, fine.boundary(), {}, shift};
    Poisson coarse(grid, fine.boundary(), coarse_weights(fine, fine_last), shift);
    if (fine.has_free_surface()) coarse.mark_free_surface();
    if (shift > 0) set_coarse_weights(coarse, fine, fine_last, Patch::all_of(grid));
    return coarse;
}

} // namespace

CoarseLevel::CoarseLevel(const Poisson& fine, Vec3 fine_last)
    : equation(coarsen(fine, fine_last)), prolongation_x({equation.x.columns(), 2}) {
    const auto axes = coarsened_axes(fine, fine_last);
    const auto& [along_x, along_y, along_z] = axes;
    for (int axis = 0; axis < 3; ++axis)
        last_cell_size[axis] = axes.at(axis).coarse_width(axes.at(axis).coarse_cells() - 1) / 2;
    for (int z = 0; z < fine.grid().layers; ++z) prolongation_z.push_back(along_z.prolongation(z));
    for (int x = 0; x < along_x.cells; ++x) prolongation_x(x / 2, x % 2) = along_x.prolongation(x);
    for (int y = 0; y < along_y.cells; ++y) prolongation_y.push_back(along_y.prolongation(y));
}

void CoarseLevel::update_weights(const Poisson& fine, Vec3 fine_last, Patch patch) {
    set_coarse_weights(equation.poisson, fine, fine_last, patch);
    beside_solids = true;
}

} // namespace whorl
