#include "method/far_field/far_field.h"

#include "method/simulation.h"
#include "scene/dimensions.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace whorl {
namespace {

/// Whether the far field gives a side its velocity.
bool is_induced(const Discretization& setup, int side) {
    return setup.far_sides[side] && !setup.pressure_boundary.is_dirichlet(side);
}

/// The cell beside a face of the box, or one that is `depth` cells further in.
glm::ivec3 cell_within(glm::ivec3 face, int side, int depth, const Grid& grid) {
    const glm::ivec3 last = grid.counts() - 1;
    return glm::clamp(glm::clamp(face, glm::ivec3(0), last) - depth * toward_side(side),
                      glm::ivec3(0), last);
}

/// The velocity at a face of the box, extrapolated from the samples inside.
Vec3 velocity_from_inside(const Velocity& velocity, int side, glm::ivec3 face) {
    const Grid& grid = velocity[0].grid();
    const glm::ivec3 first = cell_within(face, side, 0, grid);
    const glm::ivec3 second = cell_within(face, side, 1, grid);
    Vec3 result(0);
    for (int axis = 0; axis < grid.axes(); ++axis) {
        const Field& field = velocity[axis];
        const glm::ivec3 across = is_staggered(velocity) ? step_along(axis) : glm::ivec3(0);
        const glm::ivec3 inner = side % 2 == 0 ? across : glm::ivec3(0);
        result[axis] = axis == side / 2 && is_staggered(velocity)
                           ? 2.0 * field[first + inner] - field[second + inner]
                           : 0.75 * (field[first] + field[first + across]) -
                                 0.25 * (field[second] + field[second + across]);
    }
    return result;
}

void measure_disturbances(const Simulation& sim, FarFieldPanels& sheets) {
    for (std::size_t k = 0; k < sheets.panels().size(); ++k) {
        const auto& [side, low, high] = sheets.panels()[k];
        Vec3 sum(0);
        double count = 0;
        for_cells(low, glm::max(high - 1, low), [&, own = side](glm::ivec3 face) {
            sum += velocity_from_inside(sim.state.velocity, own, face), ++count;
        });
        if (!sim.setup.open_sides[side]) sum[side / 2] = 0;
        sheets.disturbances[k] = sum / count - stream_of(sim.scene);
    }
}

/// A wake or a jet goes on beyond an outflow. If it ended there, it would act as a source and a
/// vortex, whose velocities fall off only slowly with distance. So all of that side counts as
/// having the velocity of its rim, where the flow is irrotational.
///
/// As a wake spreads, its displacement thickness shrinks to its momentum thickness. The difference
/// between the two does end near the outflow, and is left as a sink. With a velocity deficit d,
/// they are the integrals of d/U and of (d/U)(1 − d/U), so the difference is that of a deficit of
/// d²/U.
void continue_wake(const Discretization& setup, Vec3 stream, int exit, FarFieldPanels& sheets) {
    Vec3 sum(0);
    double count = 0;
    for (std::size_t k = 0; k < sheets.panels().size(); ++k) {
        const auto& [side, low, high] = sheets.panels()[k];
        for (int other = 0; other < max_sides && side == exit; ++other)
            if (other / 2 != exit / 2 && is_induced(setup, other) &&
                (other % 2 == 0 ? low[other / 2] == 0
                                : high[other / 2] == setup.flow.counts()[other / 2]))
                sum += sheets.disturbances[k], ++count;
    }
    const int axis = exit / 2;
    for (std::size_t k = 0; k < sheets.panels().size() && count > 0; ++k) {
        if (sheets.panels()[k].side != exit) continue;
        Vec3 rim = sum / count;
        const double deficit = rim[axis] - sheets.disturbances[k][axis];
        if (const double fraction = deficit / stream[axis]; stream[axis] != 0 && fraction > 0)
            rim[axis] -= deficit * std::min(fraction, 1.0);
        sheets.disturbances[k] = rim;
    }
}

/// Calls `work(cell)` for the entries of a side's table, with the ghost cells at its rim.
template <class Work>
void for_table_cells(int side, const Grid& grid, const Work& work) {
    glm::ivec3 along = cell_diagonal(grid);
    along[side / 2] = 0;
    const glm::ivec3 beside =
        cell_within(side % 2 * grid.counts() * step_along(side / 2), side, 0, grid);
    for_cells(beside - along, beside + along * grid.counts(), work);
}

/// The sum of 1 / depth along a side, at most, where the depth reaches to the nearest body or to
/// the opposite side. It is the resistance of that channel to a potential flow.
double channel_resistance(const Simulation& sim, int side, std::vector<float>& depths) {
    const Grid& grid = sim.setup.flow;
    const int normal = side / 2;
    const glm::ivec3 counts = grid.counts();
    const int first = (normal + 1) % 3;
    const int second = (normal + 2) % 3;
    const auto depth = [&](int i, int j) -> float& { return depths[i + counts[first] * j]; };
    depths.assign(static_cast<std::size_t>(counts[first]) * counts[second],
                  static_cast<float>(counts[normal]));
    if (sim.derived.solids)
        for (const SurfacePiece& piece : sim.derived.solids->surface.pieces) {
            const glm::ivec3 cell = glm::clamp(piece.cell, glm::ivec3(0), counts - 1);
            const int cells = side % 2 == 0 ? cell[normal] : counts[normal] - 1 - cell[normal];
            float& least = depth(cell[first], cell[second]);
            // A gap of less than a cell may be very thin.
            least = std::min(least, cells > 0 ? static_cast<float>(cells) + 0.5F : 0.1F);
        }
    double largest = 0;
    for (const bool along_first : {true, false})
        for (int line = 0; line < counts[along_first ? second : first]; ++line) {
            double sum = 0;
            for (int k = 0; k < counts[along_first ? first : second]; ++k)
                sum += 1 / (along_first ? depth(k, line) : depth(line, k));
            largest = std::max(largest, sum);
        }
    return largest;
}

/// A change of a side's velocity drives a flow along that side, which induces the opposite change.
/// The gain of this loop grows with the channel's resistance, so in a long box, or with a body
/// close to the side, the update is stable only if it is under-relaxed.
float stable_relaxation(const Simulation& sim, FarFieldPanels& sheets) {
    constexpr double safe_resistance = 3;
    double resistance = safe_resistance;
    for (int side = 0; side < max_sides; ++side)
        if (is_induced(sim.setup, side))
            resistance = std::max(resistance, channel_resistance(sim, side, sheets.depths));
    return static_cast<float>(safe_resistance / resistance);
}

/// The tangential components get the gradient at which the vorticity is zero, ∂uₜ/∂n = ∂uₙ/∂t.
/// Their induced values would not do: those agree with any vorticity at the edge, and so let it
/// grow.
void tabulate_side(const Simulation& sim, const FarFieldPanels& sheets, int side,
                   float relaxation) {
    const Grid& grid = sim.setup.flow;
    const int normal = side / 2;
    const Boundary& boundary = sim.setup.pressure_boundary;
    const std::span<float> normals = sim.state.velocity[normal].edge_table(side);
    const auto stream = static_cast<float>(stream_of(sim.scene)[normal]);
    for_table_cells(side, grid, [&](glm::ivec3 cell) {
        float& speed = normals[edge_table_index(side, grid, cell)];
        speed = std::lerp(
            speed, stream + sheets.induced_at(side, Vec3(boundary.wrap_or_clamp(cell, grid)) + 0.5),
            relaxation);
    });
    const auto normal_at = [&](glm::ivec3 cell) {
        return normals[edge_table_index(side, grid, boundary.wrap_or_clamp(cell, grid))];
    };
    const float weight =
        static_cast<float>(toward_side(side)[normal]) * (sim.setup.staggered ? 1 : 0.5F);
    for (int axis = 0; axis < grid.axes(); ++axis) {
        if (axis == normal) continue;
        const std::span<float> differences = sim.state.velocity[axis].edge_table(side);
        const glm::ivec3 ahead = sim.setup.staggered ? glm::ivec3(0) : step_along(axis);
        for_table_cells(side, grid, [&](glm::ivec3 cell) {
            differences[edge_table_index(side, grid, cell)] =
                weight * (normal_at(cell + ahead) - normal_at(cell - step_along(axis)));
        });
    }
}

/// What the divergence source and the moving bodies add to the fluid of a region, as a speed
/// through one face.
double source_in(const Simulation& sim, int region) {
    const FluidRegions& regions = sim.derived.regions;
    double sum = 0;
    for (const Row row : sim.state.has_divergence_source ? rows_of(sim.setup.flow) : Rows{})
        for (const FluidRegions::Run& run : regions.runs(row))
            for (int x = run.begin; x < run.end && run.region == region; ++x)
                sum += sim.state.divergence_source->row(row)[x];
    sum *= sim.setup.flow.h / sim.scene.time.step;
    if (sim.derived.solids && sim.derived.solids->displacing)
        for (const SurfacePiece& piece : sim.derived.solids->surface.pieces)
            if (regions.region_at(piece.cell) == region) sum -= piece.flux;
    return sum;
}

/// Calls `work(region, the table's entry, its outward sign, the aperture)` for the open faces of
/// the induced sides.
template <class Work>
void for_induced_faces(const Simulation& sim, const Work& work) {
    const Grid& grid = sim.setup.flow;
    for (int side = 0; side < max_sides; ++side) {
        if (!is_induced(sim.setup, side)) continue;
        const std::span<float> table = sim.state.velocity[side / 2].edge_table(side);
        for_faces_on(side, grid, [&](glm::ivec3 face) {
            const glm::ivec3 cell = cell_within(face, side, 0, grid);
            const float aperture =
                sim.derived.solids ? sim.derived.solids->geometry.aperture(side / 2, face) : 1;
            if (aperture > 0)
                work(sim.derived.regions.region_at(cell), table[edge_table_index(side, grid, cell)],
                     side % 2 * 2 - 1.0, aperture);
        });
    }
}

/// A region that reaches no outflow has a pressure only if its net outflow equals its sources. Any
/// difference is spread evenly over its far-field faces.
void balance_sealed_regions(const Simulation& sim) {
    const FluidRegions& regions = sim.derived.regions;
    for (int region = 0; region < regions.count(); ++region) {
        if (!regions.region(region).sealed || regions.region(region).cells == 0) continue;
        double outflow = 0;
        double area = 0;
        for_induced_faces(sim, [&](int own, float speed, double sign, double aperture) {
            if (own == region) outflow += sign * aperture * speed, area += aperture;
        });
        if (area == 0) continue;
        const double correction = (source_in(sim, region) - outflow) / area;
        for_induced_faces(sim, [&](int own, float& speed, double sign, double /*aperture*/) {
            if (own == region) speed += static_cast<float>(sign * correction);
        });
    }
}

void induce_edges(const Simulation& sim, bool relaxes) {
    if (!sim.derived.far_field) return;
    FarFieldPanels& sheets = *sim.derived.far_field;
    measure_disturbances(sim, sheets);
    for (int side = 0; side < max_sides; ++side)
        if (sim.setup.pressure_boundary.is_dirichlet(side))
            continue_wake(sim.setup, stream_of(sim.scene), side, sheets);
    sheets.induce();
    const float relaxation = relaxes ? stable_relaxation(sim, sheets) : 1;
    for (int side = 0; side < max_sides; ++side)
        if (is_induced(sim.setup, side)) tabulate_side(sim, sheets, side, relaxation);
    balance_sealed_regions(sim);
    sim.backend.impose_edge_values();
}

} // namespace

void prepare_far_field(const Simulation& sim) {
    const Discretization& setup = sim.setup;
    if (!setup.has_far_field() || sim.derived.far_field) return;
    std::array<bool, max_sides> targets{};
    std::array<bool, max_sides> mirrors{};
    for (int side = 0; side < 2 * setup.flow.axes(); ++side) {
        targets[side] = is_induced(setup, side);
        mirrors[side] = !setup.far_sides[side] && !setup.pressure_boundary.is_dirichlet(side);
    }
    sim.derived.far_field.emplace(setup.flow, setup.pressure_boundary.periodic_axes(), targets,
                                  mirrors);
}

void set_far_field(const Simulation& sim) {
    induce_edges(sim, false);
}

void relax_far_field(const Simulation& sim) {
    induce_edges(sim, true);
}

} // namespace whorl
