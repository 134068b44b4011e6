#include "ui/state/study_state.h"

#include "os/system.h"
#include "scene/edit.h"
#include "scene/keys/parameter_tables.h"
#include "ui/charts/study_report.h"
#include "ui/widgets/setting_text.h"
#include "whorl/error.h"

#include <fmt/format.h>

#include <cmath>

namespace whorl::ui {
namespace {

template <class Owner>
void add_swept_keys(std::vector<SweptKey>& all, const Owner& owner, const std::string& prefix) {
    for (const Parameter<Owner>& parameter : parameters<Owner>()) {
        const Slot slot = parameter.peek(owner);
        const std::optional<Value> value = read_slot(slot);
        const bool is_whole = std::holds_alternative<int*>(slot);
        const SliderRange& slider = parameter.slider;
        if (!value || !(is_whole || std::holds_alternative<double>(*value)) ||
            slider.min == slider.max || parameter.key.starts_with("show."))
            continue;
        const double now = is_whole ? static_cast<double>(std::get<std::int64_t>(*value))
                                    : std::get<double>(*value);
        const Range suggested = parameter.key == "angle" ? Range{0, 20}
                                : now > 0 ? Range{std::max(now / 2, parameter.limits.min),
                                                  std::min(2 * now, parameter.limits.max)}
                                          : Range{0, slider.max / 2};
        const std::string key = prefix + std::string(parameter.key);
        all.push_back({key, key, parameter.limits, slider, suggested, is_whole});
    }
}

} // namespace

std::vector<SweptKey> StudyState::keys() const {
    const Scene& scene = live_.scene();
    const std::size_t body = measurements_.charted_body();
    std::vector<SweptKey> all;
    if (analysis::settling_time(scene, body))
        all.push_back({std::string(analysis::reynolds_key),
                       "Reynolds number",
                       {0.01, 1e9},
                       {10, 5000, 1},
                       {20, 180}});
    if (body < scene.obstacles.size())
        add_swept_keys(all, scene.obstacles[body], fmt::format("obstacle.{}.", body));
    add_swept_keys(all, scene, "");
    return all;
}

void StudyState::suggest() {
    const std::vector<SweptKey> all = keys();
    const auto viscosity = std::ranges::find(all, "fluid.viscosity", &SweptKey::key);
    choose(all.front().key == analysis::reynolds_key || viscosity == all.end() ? all.front()
                                                                               : *viscosity);
    until = analysis::settling_time(live_.scene(), measurements_.charted_body())
                .value_or(std::max(std::round(live_.snapshot().readouts.time),
                                   600 * live_.scene().time.step));
}

analysis::StudyPlan StudyState::sweep_plan() const {
    analysis::StudyPlan plan{swept.key};
    for (int k = 0; k < runs; ++k) {
        const double exact = std::lerp(range.min, range.max, k / (runs - 1));
        const double value = swept.is_whole ? std::round(exact) : exact;
        plan.runs.push_back(
            {fmt::format("{:.6g}", value), value,
             swept.key == analysis::reynolds_key
                 ? analysis::with_reynolds_number(live_.scene(), measurements_.charted_body(),
                                                  value)
                 : with_setting(live_.scene(),
                                {swept.key, swept.is_whole
                                                ? Value(std::int64_t{std::llround(value)})
                                                : Value(value)})});
    }
    return plan;
}

void StudyState::start() {
    study_.reset();
    try {
        analysis::StudyPlan plan =
            refines ? analysis::refinement_plan(live_.scene(), 3, 1.5) : sweep_plan();
        plan.readouts = analysis::default_readouts(live_.scene(), measurements_.charted_body());
        plan.until = until, plan.from = 0.6 * until;
        plotted = 0;
        study_ = std::make_unique<analysis::Study>(std::move(plan),
                                                   study_resources(os::default_threads()));
        live_.paused = true;
    } catch (const InputError& error) {
        notifications_.warn(with_panel_labels(error.what()));
    }
}

bool StudyState::update() {
    if (!study_ || study_->is_done()) return false;
    study_->work_for(0.03);
    return true;
}

} // namespace whorl::ui
