#include "method/sampling.h"
#include "method/state.h"

#include <glm/common.hpp>
#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>

#include <cmath>

namespace whorl {
namespace {

/// The weights of cubic Lagrange interpolation at t, for the samples at −1 to 2.
std::array<double, 4> cubic_weights(double t) {
    return {-t * (t - 1) * (t - 2) / 6, (t + 1) * (t - 1) * (t - 2) / 2, -(t + 1) * t * (t - 2) / 2,
            (t + 1) * t * (t - 1) / 6};
}

/// Calls `work(cell)` for the four samples along each axis that have `position` in their middle.
template <class Work>
void for_samples_around(Vec3 position, const Grid& grid, const Work& work) {
    const glm::ivec3 low = glm::ivec3(glm::floor(position)) * cell_diagonal(grid);
    for_cells(low - cell_diagonal(grid), low + 2 * cell_diagonal(grid), work);
}

} // namespace

double cubic_sample(const Field& field, Vec3 at) {
    const Vec3 position = at - field.offset();
    const glm::ivec3 low = glm::floor(position);
    const Grid& grid = field.grid();
    std::array<std::array<double, 4>, 3> weights{{{}, {}, {0, 1, 0, 0}}};
    for (int axis = 0; axis < grid.axes(); ++axis) {
        if (low[axis] < 1 || low[axis] + 2 >= grid.counts()[axis]) return field.sample(at);
        weights.at(axis) = cubic_weights(position[axis] - low[axis]);
    }
    double sum = 0;
    for_samples_around(position, grid, [&](glm::ivec3 cell) {
        const glm::ivec3 k = cell - low + 1;
        sum += weights[0][k.x] * weights[1][k.y] * weights[2][k.z] * field[cell];
    });
    return sum;
}

double sample_in_fluid(const Field& field, Vec3 at, const std::optional<Solids>& solids,
                       Vec3 normal) {
    if (!solids) return field.sample(at);
    glm::dmat4 moments(0);
    glm::dvec4 sums(0);
    bool cut = normal != Vec3(0);
    for_samples_around(at - 0.5, field.grid(), [&](glm::ivec3 cell) {
        const glm::ivec3 inside = field.boundary().wrap_or_clamp(cell, field.grid());
        const double open = solids->geometry.open_fraction(inside);
        const Vec3 offset = Vec3(cell) + 0.5 - at;
        if (glm::dot(offset, normal) < -0.49 && open > 0.5) return;
        const glm::dvec4 basis(1, offset);
        cut = cut || (open == 0 && all(lessThan(glm::abs(offset), Vec3(1))));
        const double weight = open / std::pow(0.5 + glm::dot(offset, offset), 2);
        moments += weight * glm::outerProduct(basis, basis);
        sums += weight * field[inside] * basis;
    });
    if (!cut) return field.sample(at);
    if (moments[0][0] == 0) return 0;
    // Regularises the slopes, as the cells may be collinear.
    for (const int slope : {1, 2, 3}) moments[slope][slope] += 1e-3 * moments[0][0];
    return (glm::inverse(moments) * sums).x;
}

double pressure_at(const State& state, Vec3 at, const std::optional<Solids>& solids, Vec3 normal) {
    const double steady =
        (sample_in_fluid(state.pressure, at, solids, normal) - state.pressure_mean) /
        state.last_step.force_scale;
    return state.has_impulsive_pressure
               ? steady + sample_in_fluid(*state.impulsive_pressure, at, solids, normal)
               : steady;
}

Vec3 position_in_cells(const Field& field, Vec3 world) {
    const Vec3 cells(field.grid().counts());
    Vec3 at = world / field.grid().h;
    if (!field.grid().is_3d()) at.z = 0.5;
    return glm::clamp(at - Vec3(field.boundary().periodic_axes()) * glm::floor(at / cells) * cells,
                      Vec3(0), cells);
}

} // namespace whorl
