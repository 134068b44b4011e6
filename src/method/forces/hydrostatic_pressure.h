#pragma once

#include "grid/field.h"

#include <array>
#include <optional>
#include <vector>

namespace whorl {

/// The hydrostatic pressure, ∇p = gravity × density anomaly, outside the outflows that gravity has
/// a component along. It is interpolated linearly between opposite sides to cover the box. Its
/// gradient is subtracted from the buoyancy, so the solver's pressure is the excess over it, and
/// can be zero at every outflow.
///
/// Outside an outflow with no temperature, the fluid has the same density as just inside, so
/// stratified fluid leaves undisturbed. Outside one with a temperature it is still fluid at that
/// temperature, unless the stream is too fast for a gravity current to enter against it.
class HydrostaticPressure {
public:
    HydrostaticPressure(const Grid& grid, const Boundary& pressure_boundary);

    /// The density anomaly of the fluid outside each side, if the scene gives it.
    using OutsideDensities = std::array<std::optional<double>, max_sides>;

    /// Of the density anomaly and the velocity, only the samples along the outflows are read.
    void integrate(const Field& anomaly, const Velocity& velocity, Vec3 gravities,
                   const OutsideDensities& outside);

    /// Its ghost cells hold the same function, and not a boundary condition.
    [[nodiscard]] const Field& field() const { return field_; }

private:
    /// A value for each cell along an axis, with a ghost cell at each end.
    using Profile = std::vector<double>;

    void add_interpolated(const Profile& low, const Profile& high, int across, int along,
                          double weight);

    Field field_;
    std::array<Profile, 2> profiles_; ///< On the low and the high side.
};

} // namespace whorl
