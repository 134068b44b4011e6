#pragma once

#include "method/discretization.h"
#include "method/liquid/particles.h"

#include <array>

namespace whorl::liquid {

/// What a liquid adds to the state. Its velocity and pressure are the state's own.
struct LiquidState {
    explicit LiquidState(const Discretization& setup);

    void clear();
    /// Takes over the liquid of another grid, or of one that carries other scalars. `scalar_shifts`
    /// are added to the values of each scalar.
    void resample(const LiquidState& source, const PerScalar<float>& scalar_shifts);

    /// Calls `visit(name in a document, field)` for each field.
    template <class Self, class Visit>
    static void for_each_field(Self& self, const Visit& visit) {
        visit("liquid_density", self.density), visit("liquid_bias", self.bias);
        visit("liquid_separated", self.separated), visit("foam", self.foam);
        visit("liquid_shift_x", self.shifts[0]), visit("liquid_shift_y", self.shifts[1]);
    }

    Particles particles;
    /// The attribute of the particles that holds each scalar's first channel. It is zero for a
    /// scalar that is not allocated.
    PerScalar<std::size_t> first_channels{};
    /// The particles' volume around each cell's centre, over that of the open space there. It is 1
    /// inside the liquid and ½ at the surface.
    Field density;
    /// The error that the density had beside the solids when the liquid was seeded. It is
    /// subtracted until the liquid there moves, so that a pool starts in exact balance.
    Field bias;
    Field separated; ///< 1 in the cells whose liquid is leaving a ceiling.
    Field foam;      ///< The mean of the particles' foam, from 0 to 1.
    /// On the faces, in cells: the displacement that will even out the density in the next substep.
    std::array<Field, 2> shifts;
    /// For each half of a face on the box's edges, how far the inflow has come since its last
    /// particle, in cells.
    std::vector<float> inflow_lengths;
};

} // namespace whorl::liquid
