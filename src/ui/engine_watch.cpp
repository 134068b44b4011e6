#include "ui/engine_watch.h"

#include "scene/engine.h"
#include "scene/keys/parameter_tables.h"
#include "scene/method_choice.h"
#include "ui/settings.h"
#include "ui/workbench.h"

#include <algorithm>

namespace whorl::ui {

void EngineWatch::update(Workbench& bench, double elapsed) {
    std::string news;
    for (const live::Snapshot& side : bench.live.snapshots().sides)
        if (news.empty()) news = engine_warning(side.readouts);
    if (std::exchange(said_, news) != news && !news.empty()) bench.complain(news);
    const std::optional<GpuReadout>& gpu = bench.live.snapshot().readouts.gpu;
    if (gpu && is_software(gpu->renderer) && news.empty() &&
        !std::exchange(warned_of_software_, true))
        bench.complain(
            "There is no graphics card here, so the GPU engine is slow. F2 goes to the CPU.");
    if (tuner_) tune(bench, elapsed);
}

void EngineWatch::toggle_tuning(Workbench& bench) {
    if (std::exchange(tuner_, std::nullopt)) return bench.tell("Stopped at this quality");
    tuner_.emplace(bench.live.scene(), std::min(refresh_rate, 60.0));
    work_ = bench.openings();
    serial_ = 0;
    bench.live.paused = false;
    bench.tell("Looking for the finest grids that this machine keeps up with");
}

void EngineWatch::tune(Workbench& bench, double elapsed) {
    live::LiveSession& live = bench.live;
    if (live.travelling() || bench.openings() != work_) return tuner_.reset();
    if (live.paused) {
        for (const Set& set : tuner_->give_up()) live.submit(set);
        bench.tell("The search has stopped, at the best grids so far");
        return tuner_.reset();
    }
    const Readouts& now = live.snapshot().readouts;
    const int ink_rows = now.gpu_fault.empty() ? now.grid[1] * live.scene().ink.scale : 0;
    for (const Set& set :
         tuner_->update({elapsed, now.time / live.speed, live.serial() >= serial_, ink_rows})) {
        live.submit(set);
        serial_ = live.serial() + 2; // A job may be out.
    }
    if (tuner_->verdict().empty()) return;
    bench.tell(tuner_->verdict());
    tuner_.reset();
}

std::string engine_objection(const Scene& scene, const Set& set) {
    Scene methods = methods_of(scene);
    find_parameter<Scene>(set.key).set(methods, set.value);
    mark_specified(methods, set.key);
    fit_method(methods);
    const std::optional<UnsupportedSetting> unsupported = unsupported_on_gpu(methods);
    if (!unsupported || methods.engine != Engine::gpu) return "";
    if (is_3d(scene)) return std::string(unsupported->reason) + " A 3D scene runs on the CPU.";
    return std::string(unsupported->reason) +
           (set.key == "engine" ? " Choose Classic or Vivid first." : " It runs on the CPU.");
}

} // namespace whorl::ui
