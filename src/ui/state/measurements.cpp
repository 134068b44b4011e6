#include "ui/state/measurements.h"

namespace whorl::ui {

live::CaptureRequest Measurements::completed(live::CaptureRequest request) const {
    if (charts.forces && (charts.second_quantity || is_along_surface(charts.body_quantity)))
        request.surface_of = charted_body();
    // A spectrum takes as long as many steps, so it is found only twice a second.
    request.with_spectrum =
        charts.spectrum && spectrum_age_ > 0.5 && spectrum_step_ != live_.snapshot().readouts.step;
    return request;
}

std::size_t Measurements::charted_body() const {
    const std::size_t count =
        std::min(live_.scene().obstacles.size(), live::MeasurementLog::max_objects);
    return std::min(charts.body, std::max<std::size_t>(count, 1) - 1);
}

void Measurements::update(double elapsed) {
    spectrum_age_ += elapsed;
    if (const live::Snapshot& now = live_.snapshot(); !now.spectrum.empty())
        spectrum = now.spectrum, spectrum_age_ = 0, spectrum_step_ = now.readouts.step;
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
    return body_chart_count() + (charts.spectrum ? 1 : 0) +
           std::min(live_.snapshot().readouts.probes.size(), live_.scene().probes.size());
}

} // namespace whorl::ui
