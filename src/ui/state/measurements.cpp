#include "ui/state/measurements.h"

namespace whorl::ui {

void Measurements::update() {
    if (auto outcome = live_.take_result()) {
        const bool viscosity =
            std::holds_alternative<analysis::ViscosityMeasurement>(outcome->result);
        (viscosity ? viscosities.at(index_of(outcome->side)) : race) = std::move(outcome);
    }
    const std::vector<live::Snapshot>& sides = live_.snapshots().sides;
    if (logs.size() > sides.size() && live_.kept() == live::Side::b) {
        std::swap(logs.front(), logs.back());
        std::swap(viscosities.front(), viscosities.back());
    }
    if (logs.size() != sides.size()) logs.resize(sides.size(), live::MeasurementLog(logs.front()));
    for (std::size_t i = 0; i < sides.size(); ++i) logs[i].record(sides[i]);
}

void Measurements::measure_viscosity() {
    for (const live::Side side : live_.sides()) {
        viscosities.at(index_of(side)).reset();
        live_.request({live::Experiment::Kind::viscosity, side});
    }
}

// The snapshot lags the scene, and a probe's chart needs the probe in both.
std::size_t Measurements::chart_count() const {
    return (has_force_chart() ? 1 : 0) +
           std::min(live_.snapshot().readouts.probes.size(), live_.scene().probes.size());
}

} // namespace whorl::ui
