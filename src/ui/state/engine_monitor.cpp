#include "ui/state/engine_monitor.h"

#include "scene/engine.h"

#include <algorithm>

namespace whorl::ui {

void EngineMonitor::update(double elapsed) {
    std::string warning;
    for (const live::Snapshot& side : live_.snapshots().sides)
        if (warning.empty()) warning = engine_warning(side.readouts);
    if (std::exchange(last_warning_, warning) != warning && !warning.empty())
        notifications_.report(warning);
    const std::optional<GpuReadout>& gpu = live_.snapshot().readouts.gpu;
    if (gpu && is_software(gpu->renderer) && warning.empty() &&
        !std::exchange(warned_of_software_, true))
        notifications_.report(
            "With no graphics card, the GPU engine is slow. F2 switches to the CPU.");
    if (search_) continue_search(elapsed);
}

void EngineMonitor::toggle_search() {
    if (std::exchange(search_, std::nullopt)) return notifications_.show("Stopped at this quality");
    search_.emplace(live_.scene(), std::min(refresh_rate, 60.0));
    work_ = live_.document_id();
    serial_ = 0;
    live_.paused = false;
    notifications_.show("Searching for the finest grids that run in real time");
}

void EngineMonitor::continue_search(double elapsed) {
    if (live_.jump_pending() || live_.opening() || live_.document_id() != work_)
        return search_.reset();
    if (live_.paused) {
        for (const Set& set : search_->revert_to_best()) live_.submit(set);
        notifications_.show("Stopped at the best quality found so far");
        return search_.reset();
    }
    const Readouts& now = live_.snapshot().readouts;
    const int ink_rows = now.gpu_fault.empty() ? now.grid[1] * live_.scene().ink.scale : 0;
    for (const Set& set :
         search_->update({elapsed, now.time / live_.speed, live_.serial() >= serial_, ink_rows})) {
        live_.submit(set);
        serial_ = live_.serial() + 2; // A job may already be running.
    }
    if (search_->conclusion().empty()) return;
    notifications_.show(search_->conclusion());
    search_.reset();
}

} // namespace whorl::ui
