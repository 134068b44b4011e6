#pragma once

#include "live/snapshot.h"

#include <array>
#include <cmath>
#include <map>

namespace whorl::ui {

/// Something that a probe can plot.
struct Gauge {
    const char* name;
    const char* column; ///< In a table.
    const char* unit;
    double Sample::*member; ///< Null for the speed.

    [[nodiscard]] double of(const Sample& sample) const {
        return member ? sample.*member : std::hypot(std::hypot(sample.u, sample.v), sample.w);
    }
};

inline constexpr auto gauges = std::to_array<Gauge>({
    {"Velocity u", "u", "length/s", &Sample::u},
    {"Velocity v", "v", "length/s", &Sample::v},
    {"Speed", "speed", "length/s", nullptr},
    {"Pressure", "pressure", "length²/s²", &Sample::pressure},
    {"Temperature", "temperature", "", &Sample::temperature},
    {"Ink", "ink", "", &Sample::ink},
    {"Velocity w", "w", "length/s", &Sample::w},
});

/// The last is only for 3D.
[[nodiscard]] inline std::span<const Gauge> gauges_for(bool in_3d) {
    return std::span(gauges).first(gauges.size() - (in_3d ? 0 : 1));
}

/// What the user has asked to have measured.
struct Instruments {
    Instruments() = default;
    /// A scene opens with its forces shown if it gives a speed for them, or is 2D and has one body
    /// in a stream.
    explicit Instruments(const Scene& scene);

    /// Until one is picked: what has been published for it, or else what the scene is likely about.
    [[nodiscard]] const Gauge& gauge_of(std::size_t probe, const Scene& scene) const;

    /// The Reynolds number of the body in the chart, times the viscosity. Zero if there is none.
    [[nodiscard]] double speed_times_length(const Scene& scene, const Readouts& now) const;

    bool forces = false; ///< Arrows on the bodies, and a chart of one of them.
    bool charts = true;
    std::size_t body = 0;                      ///< The one in that chart.
    std::size_t first_chart = 0;               ///< That is shown, where there is no room for all.
    std::map<std::size_t, std::size_t> picked; ///< A place in `gauges`, by probe.
};

} // namespace whorl::ui
