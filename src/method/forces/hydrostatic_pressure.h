#pragma once

#include "grid/field.h"

#include <array>
#include <optional>
#include <vector>

namespace whorl {

/// The hydrostatic pressure outside the outflows that gravity pulls along, continued over the box
/// by linear interpolation between opposite sides. Its gradient is taken off the buoyancy, and the
/// solver's pressure is the excess over it, which is then zero at every outflow.
///
/// Outside an outflow with no temperature, the fluid has the same weight as just inside, so level
/// layers leave level. Outside one with a temperature it is still fluid at that temperature, unless
/// the stream through the outflow is too fast for a gravity current to enter against it.
class HydrostaticPressure {
public:
    HydrostaticPressure(const Grid& grid, const Boundary& pressure_boundary);

    /// The density anomaly of the fluid outside each side, if the scene gives it.
    using OutsideDensities = std::array<std::optional<double>, max_sides>;

    /// Of the density anomaly and the velocity, only the samples along the outflows are read.
    void integrate(const Field& load, const Velocity& velocity, Vec3 gravities,
                   const OutsideDensities& outside);

    /// Its ghost cells continue it.
    [[nodiscard]] const Field& field() const { return field_; }

private:
    /// A value for each cell along an axis, after one for the ghost cell before them.
    using Profile = std::vector<double>;

    void add_between(const Profile& low, const Profile& high, int across, int along, double weight);

    Field field_;
    std::array<Profile, 2> profiles_; ///< On the low and the high side.
};

} // namespace whorl
