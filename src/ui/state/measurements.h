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
    void update();
    /// Starts the experiment that measures the effective viscosity, on each side.
    void measure_viscosity();

    /// Returns the index in `logs` of the edited side.
    [[nodiscard]] std::size_t edited() const {
        return std::min(index_of(live_.edited()), logs.size() - 1);
    }
    [[nodiscard]] bool has_force_chart() const {
        return charts.forces && !live_.snapshot().readouts.bodies.empty();
    }
    /// Counts the charts: one of the forces, if they are shown, and then one for each probe.
    [[nodiscard]] std::size_t chart_count() const;
    [[nodiscard]] bool shows_charts() const { return charts.shown && chart_count() > 0; }

    ChartSettings charts;
    std::vector<live::MeasurementLog> logs{1}; ///< One for each side.
    std::optional<live::ExperimentResult> race;
    std::array<std::optional<live::ExperimentResult>, 2> viscosities; ///< By side.

private:
    live::LiveSession& live_;
};

} // namespace whorl::ui
