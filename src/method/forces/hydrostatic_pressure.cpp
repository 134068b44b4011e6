#include "method/forces/hydrostatic_pressure.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <utility>

namespace whorl {
namespace {

bool has_outflow_across(const Boundary& boundary, int axis) {
    return boundary.is_dirichlet(2 * axis) || boundary.is_dirichlet(2 * axis + 1);
}

/// Fills `column` with the density anomaly beside a side, as its mean at each position along the
/// axis `along`. Returns the mean speed out through the side.
double sample_side(std::span<double> column, const Field& anomaly, const Velocity& velocity,
                   int side, int along) {
    const int across = side / 2;
    const glm::ivec3 counts = anomaly.grid().counts();
    const double weight = 1.0 / counts[3 - across - along];
    double outward = 0;
    std::ranges::fill(column, 0);
    for_faces_on(side, anomaly.grid(), [&](glm::ivec3 face) {
        const glm::ivec3 cell = cell_with_face(face, side);
        column[cell[along]] += weight * anomaly[cell];
        outward += velocity[across][is_staggered(velocity) ? face : cell];
    });
    return outward * (side % 2 == 0 ? -weight : weight) / counts[along];
}

/// Moves `column` toward the anomaly `outside`, as far as that fluid can enter against a stream of
/// the speed `outward`. `gravity_height` is gravity times the height of the opening.
void blend_with_outside(std::span<double> column, double outside, double outward,
                        double gravity_height) {
    double contrast = 0;
    for (const double anomaly : column) contrast = std::max(contrast, std::abs(anomaly - outside));
    // The front of a lock exchange moves at half of √(g′H).
    const double front_speed = std::sqrt(contrast * gravity_height) / 2;
    // The inside anomaly counts for nothing below half of the front's speed, and fully from that
    // speed on. The ramp keeps the pressure from jumping.
    const double inside_fraction =
        front_speed > 0 ? std::clamp(2 * outward / front_speed - 1, 0.0, 1.0) : 0;
    for (double& anomaly : column) anomaly = std::lerp(outside, anomaly, inside_fraction);
}

/// Integrates the anomalies in `profile` into pressures by the trapezoid rule, which matches the
/// buoyancy on a face. They are zero at the axis's only outflow, or else have a zero mean.
void integrate_column(std::span<double> profile, double gravity_h, const AxisBoundary& axis) {
    const std::span column = profile.subspan(1, profile.size() - 2);
    const auto mean = [&] {
        return std::accumulate(column.begin(), column.end(), 0.0) /
               static_cast<double>(column.size());
    };
    const auto subtract = [&](double constant) {
        for (double& value : profile) value -= constant;
    };
    profile.front() = axis.periodic ? column.back() : column.front();
    profile.back() = axis.periodic ? column.front() : column.back();
    if (axis.periodic) subtract(mean()); // No periodic pressure can balance the mean.
    double last_anomaly = profile.front();
    double pressure = 0;
    for (double& value : profile) {
        pressure += gravity_h * (last_anomaly + value) / 2;
        last_anomaly = std::exchange(value, pressure);
    }
    if (axis.ends[0].dirichlet == axis.ends[1].dirichlet) return subtract(mean());
    subtract(axis.ends[0].dirichlet ? (profile.front() + column.front()) / 2
                                    : (profile.back() + column.back()) / 2);
}

} // namespace

HydrostaticPressure::HydrostaticPressure(const Grid& grid, const Boundary& pressure_boundary)
    : field_(grid, pressure_boundary) {
    const glm::ivec3 counts = grid.counts();
    for (Profile& profile : profiles_) profile.resize(std::max({counts.x, counts.y, counts.z}) + 2);
}

void HydrostaticPressure::integrate(const Field& anomaly, const Velocity& velocity, Vec3 gravities,
                                    const OutsideDensities& outside) {
    const Boundary& boundary = field_.boundary();
    const Grid& grid = field_.grid();
    const auto fill_profile = [&](int side, int along, double gravity) {
        const auto profile = std::span(profiles_.at(side % 2)).first(grid.counts()[along] + 2);
        const auto column = profile.subspan(1, grid.counts()[along]);
        const double outward = sample_side(column, anomaly, velocity, side, along);
        if (const std::optional<double> given = outside.at(side))
            blend_with_outside(column, *given, outward, std::abs(gravity) * grid.extent()[along]);
        integrate_column(profile, gravity * grid.h, field_.boundary()[along]);
    };
    field_.clear();
    for (int along = 0; along < grid.axes(); ++along) {
        const double gravity = gravities[along];
        for (int across = 0; across < grid.axes() && gravity != 0; ++across) {
            if (across == along || !has_outflow_across(boundary, across)) continue;
            const bool low = boundary.is_dirichlet(2 * across);
            const bool high = boundary.is_dirichlet(2 * across + 1);
            if (low) fill_profile(2 * across, along, gravity);
            if (high) fill_profile(2 * across + 1, along, gravity);
            // In 3D, outflows across the third axis contribute the other half.
            add_interpolated(profiles_[low ? 0 : 1], profiles_[high ? 1 : 0], across, along,
                             has_outflow_across(boundary, 3 - along - across) ? 0.5 : 1);
        }
    }
}

void HydrostaticPressure::add_interpolated(const Profile& low, const Profile& high, int across,
                                           int along, double weight) {
    const Grid& grid = field_.grid();
    const double per_cell = 1.0 / grid.counts()[across];
    const auto between = [&](int index, int offset) {
        const double first = low[index + 1];
        return weight * (first + (offset + 0.5) * per_cell * (high[index + 1] - first));
    };
    const Span layers = grid.is_3d() ? Span{-1, grid.layers + 1} : Span{0, 1};
    const int columns = grid.columns;
    for (const Row row : Rows{{-1, grid.rows + 1}, layers}) {
        float* const cells = field_.row(row);
        const glm::ivec3 first = row.cell(0);
        if (along == 0) {
            for (int x = -1; x <= columns; ++x)
                cells[x] += static_cast<float>(between(x, first[across]));
            continue;
        }
        const double start = between(first[along], first[across]);
        const auto slope = static_cast<float>(across == 0 ? between(first[along], 1) - start : 0);
        for (int x = -1; x <= columns; ++x)
            cells[x] += static_cast<float>(start) + slope * static_cast<float>(x);
    }
}

} // namespace whorl
