#pragma once

#include "live/live_session.h"
#include "live/measurement_log.h"
#include "ui/charts/chart_settings.h"

#include <array>
#include <optional>
#include <vector>

namespace whorl::ui {

/// What has been measured on each side, and which of it is charted.
class Measurements {
public:
    explicit Measurements(live::LiveSession& live) : live_(live) {}

    /// Logs the latest snapshots, and collects an experiment's result. Call it once a frame.
    void update(double elapsed = 0);

    /// Adds what the charts need to the request for the next snapshots.
    [[nodiscard]] live::CaptureRequest completed(live::CaptureRequest request) const;
    /// Starts the experiment that measures the effective viscosity, on each side.
    void measure_viscosity();

    /// Returns the index in `logs` of the edited side.
    [[nodiscard]] std::size_t edited() const {
        return std::min(index_of(live_.edited()), logs.size() - 1);
    }
    /// A wind tunnel's charts go once it has been made into a tank of liquid, which has no stream.
    [[nodiscard]] bool has_force_chart() const {
        const Readouts& now = live_.snapshot().readouts;
        return charts.forces && !now.bodies.empty() &&
               !(charts.are_for_wind_tunnel() && now.has_liquid);
    }
    [[nodiscard]] std::size_t body_chart_count() const {
        return !has_force_chart() ? 0 : charts.second_quantity ? 2 : 1;
    }
    /// Returns the index of the charted body. There may be no body at all.
    [[nodiscard]] std::size_t charted_body() const;
    /// Counts the charts: those of a body and the spectrum, if they are shown, and one for each
    /// probe.
    [[nodiscard]] std::size_t chart_count() const;
    [[nodiscard]] bool shows_charts() const { return charts.shown && chart_count() > 0; }
    /// An emptied wind tunnel keeps their room, so that it stays in place while a shape is drawn.
    [[nodiscard]] bool needs_room_for_charts() const {
        return shows_charts() || (charts.shown && charts.reynolds_to_keep);
    }

    ChartSettings charts;
    std::vector<Vec2> spectrum;                ///< The latest of the edited side.
    std::vector<live::MeasurementLog> logs{1}; ///< One for each side.
    std::optional<live::ExperimentResult> race;
    std::array<std::optional<live::ExperimentResult>, 2> viscosities; ///< By side.

private:
    live::LiveSession& live_;
    double spectrum_age_ = 1; ///< In wall seconds.
    std::int64_t spectrum_step_ = -1;
};

} // namespace whorl::ui
