#pragma once

#include "whorl/readouts.h"

#include <array>
#include <cmath>
#include <map>
#include <span>

namespace whorl::ui {

/// Something that a probe can plot.
struct ProbeQuantity {
    const char* name;
    const char* column; ///< Its name in a CSV.
    const char* unit;
    double Sample::* member; ///< Null for the speed.

    [[nodiscard]] double of(const Sample& sample) const {
        return member ? sample.*member : std::hypot(std::hypot(sample.u, sample.v), sample.w);
    }
};

inline constexpr auto probe_quantities = std::to_array<ProbeQuantity>({
    {"Velocity u", "u", "length/s", &Sample::u},
    {"Velocity v", "v", "length/s", &Sample::v},
    {"Speed", "speed", "length/s", nullptr},
    {"Pressure", "pressure", "length²/s²", &Sample::pressure},
    {"Temperature", "temperature", "", &Sample::temperature},
    {"Ink", "ink", "", &Sample::ink},
    {"Fuel", "fuel", "", &Sample::fuel},
    {"Velocity w", "w", "length/s", &Sample::w},
});

/// Returns the quantities of a 2D scene, or of a 3D one, which has the last too.
[[nodiscard]] inline std::span<const ProbeQuantity> probe_quantities_for(bool in_3d) {
    return std::span(probe_quantities).first(probe_quantities.size() - (in_3d ? 0 : 1));
}

/// What the chart of a body plots.
enum class BodyQuantity {
    forces,
    torque,
    position,
    velocity,
    spin,
    heat,
    surface_pressure,
    wall_shear,
    drag_curve,
    strouhal_curve
};
inline constexpr std::array body_quantity_names{
    "Forces",    "Torque",   "Position",   "Velocity",   "Spin",
    "Heat flow", "Pressure", "Wall shear", "Drag by Re", "Strouhal by Re"};

[[nodiscard]] constexpr bool is_along_surface(BodyQuantity quantity) {
    return quantity == BodyQuantity::surface_pressure || quantity == BodyQuantity::wall_shear;
}

/// Which charts the user has asked for.
struct ChartSettings {
    ChartSettings() = default;
    /// A scene opens with its forces shown if it gives a speed for them, or is 2D and has one body
    /// in a stream.
    explicit ChartSettings(const Scene& scene);

    /// Returns the quantity that a probe plots. Until the user picks one, it is the one that has
    /// published values, or else the one that the scene is most likely about.
    [[nodiscard]] const ProbeQuantity& quantity_of(std::size_t probe, const Scene& scene) const;

    /// Returns the Reynolds number of the charted body times the viscosity, or 0 if there is none.
    [[nodiscard]] double speed_times_length(const Scene& scene, const Readouts& now) const;

    /// Whether the charts were set up for a wind tunnel, which the scene may no longer be.
    [[nodiscard]] bool are_for_wind_tunnel() const { return second_quantity.has_value(); }

    bool forces = false; ///< Whether force arrows and the force chart are shown.
    bool shown = true;
    /// If it is set, the charts float over that corner of the picture, from (0, 0) at the top left
    /// to (1, 1). Otherwise the picture shrinks to make room for them.
    std::optional<Vec2> floating_corner;
    std::size_t body = 0; ///< The body in the force chart.
    BodyQuantity body_quantity = BodyQuantity::forces;
    std::optional<BodyQuantity> second_quantity; ///< A wind tunnel has a second chart of the body.
    /// That of the body which Draw has removed from a wind tunnel, until there is a new one.
    std::optional<double> reynolds_to_keep;
    bool spectrum = false;                     ///< Whether the energy spectrum has a chart.
    std::size_t first_chart = 0;               ///< The first chart that is shown, if not all fit.
    std::map<std::size_t, std::size_t> picked; ///< By probe, an index into the quantities.
};

} // namespace whorl::ui
