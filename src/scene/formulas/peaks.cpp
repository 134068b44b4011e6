#include "scene/formulas/peaks.h"

#include "scene/edges.h"
#include "scene/formulas/formulas.h"

#include <algorithm>

namespace whorl {
namespace {

constexpr double peak_seconds = 60;
/// It stands for a peak that was not found. It has no effect, and float32 can hold its square.
constexpr double smallest_peak = 1e-15;

template <class Owner>
void write_peaks(Owner& owner, Vec3 box, double seconds) {
    for (const Formula& formula : owner.formulas) {
        if (!formula.parsed) continue;
        const Parameter<Owner>& parameter = parameter_of<Owner>(formula);
        const auto [min, max] = parameter.limits;
        Expression::PeakQuery query{Vec3(0), box, seconds, min, max};
        if (const std::optional<int> side = side_of_key(formula.key))
            query.low[*side / 2] = query.high[*side / 2] = *side % 2 * box[*side / 2];
        const double peak = formula.parsed->peak(query);
        number_in_slot(parameter.slot(owner), formula.component) =
            peak != 0 ? peak : std::max(smallest_peak, min);
    }
}

} // namespace

WithPeaks::WithPeaks(const Scene& scene) : scene_(&scene) {
    const auto has_any = [](const auto& owner) { return !owner.formulas.empty(); };
    if (!has_any(scene) && std::ranges::none_of(scene.emitters.list, has_any) &&
        std::ranges::none_of(scene.starts, has_any))
        return;
    copy_ = std::make_unique<Scene>(scene);
    const Vec3 box(scene.domain.size, scene.domain.depth.value_or(0));
    write_peaks(*copy_, box, peak_seconds);
    for (Emitter& emitter : copy_->emitters.list) write_peaks(emitter, box, peak_seconds);
    for (Start& start : copy_->starts) write_peaks(start, box, 0);
}

} // namespace whorl
