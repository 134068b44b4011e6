#pragma once

#include "cpu/layout.h"

#include <vector>

namespace whorl::cpu {

/// The hydrostatic pressure outside the outflows that gravity pulls along, continued over the box
/// by linear interpolation between opposite sides. Its gradient is taken off the buoyancy, and the
/// solver's pressure is the excess over it, which is then zero at every outflow.
///
/// Outside an outflow with no temperature, the fluid has the same weight as just inside, so level
/// layers leave level. Outside one with a temperature it is still fluid at that temperature, unless
/// the stream through the outflow is too fast for a gravity current to enter against it.
class OutsidePressure {
public:
    explicit OutsidePressure(const Layout& layout);

    [[nodiscard]] static std::size_t bytes(const Layout& layout);

    /// `load` is what gravity pulls on, where the temperature `reference` weighs nothing. Of it and
    /// of the velocity, only the samples along the outflows are read.
    void integrate(const Field& load, const Velocity& velocity, const Scene& scene,
                   double reference);

    /// Its ghost cells continue it.
    [[nodiscard]] const Field& field() const { return field_; }

private:
    /// A value for each cell along an axis, after one for the ghost cell before them.
    using Profile = std::vector<double>;

    void add_between(const Profile& low, const Profile& high, int across, int along, double weight);

    Field field_;
    std::array<Profile, 2> profiles_; ///< On the low and the high side.
};

} // namespace whorl::cpu
