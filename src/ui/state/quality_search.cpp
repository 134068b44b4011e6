#include "ui/state/quality_search.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace whorl::ui {
namespace {

/// A new grid's first steps are slow, and are left out.
constexpr double settling_seconds = 0.25;
constexpr double trial_seconds = 0.6;

int round_to_eight(double cells) {
    return 8 * static_cast<int>(std::lround(cells / 8));
}

} // namespace

QualitySearch::QualitySearch(const Scene& scene, double rate)
    : aspect_(scene.domain.size.x / scene.domain.size.y), in_3d_(scene.domain.depth.has_value()),
      rate_(rate), first_{scene.grid.resolution, scene.ink.scale}, grids_(first_) {}

std::vector<Set> QualitySearch::update(const Frame& frame) {
    if (!conclusion_.empty() || !frame.is_current) return {};
    if (frame.ink_rows != grids_.resolution * grids_.ink_scale) return finish_trial(false);
    if (!trial_.start) {
        trial_.waited += frame.elapsed;
        if (trial_.waited >= settling_seconds) trial_.start = frame.time;
        return {};
    }
    trial_.seconds += frame.elapsed;
    ++trial_.frames;
    if (trial_.seconds < trial_seconds) return {};
    constexpr double min_fraction = 0.92;
    return finish_trial(trial_.frames >= min_fraction * rate_ * trial_.seconds &&
                        frame.time - *trial_.start >= min_fraction * trial_.seconds);
}

std::vector<Set> QualitySearch::finish_trial(bool keeps_up) {
    const int coarsest_resolution = in_3d_ ? 16 : 32;
    if (keeps_up) best_ = grids_;
    has_failed_ = has_failed_ || !keeps_up;
    if (const std::optional<Grids> next = finer(); next && !has_failed_) return go_to(*next);
    if (!best_ && grids_.resolution > coarsest_resolution)
        return go_to({std::max(round_to_eight(0.7 * grids_.resolution), coarsest_resolution),
                      grids_.ink_scale});
    conclusion_ = best_
                      ? fmt::format("This machine reaches {:.0f} frames a second at a resolution "
                                    "of {}, with {} rows of ink",
                                    rate_, best_->resolution, best_->resolution * best_->ink_scale)
                      : fmt::format("This machine does not reach {:.0f} frames a second even at a "
                                    "resolution of {}, so it stays at {}",
                                    rate_, grids_.resolution, first_.resolution);
    return revert_to_best();
}

/// Returns the next grids to try. The ink is refined first, up to about a cell for each pixel,
/// because that shows the most and leaves the flow as it is.
std::optional<QualitySearch::Grids> QualitySearch::finer() const {
    Grids next = grids_;
    if (in_3d_) { // In 3D, finer ink costs as much as a finer flow.
        next.resolution = std::max(round_to_eight(1.15 * next.resolution), next.resolution + 8);
        return next.resolution * next.ink_scale <= 256 ? std::optional(next) : std::nullopt;
    }
    if (next.ink_scale < 8 && next.resolution * next.ink_scale < 1024)
        next.ink_scale = std::min(next.ink_scale + 2, 8);
    else
        next.resolution = std::max(round_to_eight(1.3 * next.resolution), next.resolution + 8);
    // No screen shows more ink than this. Past it, only the flow gets finer.
    constexpr double max_cells = 0x1p24;
    const auto fits = [&] {
        return aspect_ * std::pow(next.resolution * next.ink_scale, 2) <= max_cells;
    };
    while (!fits() && next.ink_scale > 1 && next.resolution > grids_.resolution) --next.ink_scale;
    return next.resolution <= 4096 && fits() ? std::optional(next) : std::nullopt;
}

std::vector<Set> QualitySearch::go_to(Grids grids) {
    std::vector<Set> settings;
    if (grids.resolution != grids_.resolution)
        settings.push_back({"grid.resolution", grids.resolution});
    if (grids.ink_scale != grids_.ink_scale) settings.push_back({"ink.scale", grids.ink_scale});
    if (grids.ink_scale < grids_.ink_scale)
        std::ranges::reverse(settings); // Shrinking first limits the peak memory.
    grids_ = grids;
    trial_ = {};
    return settings;
}

} // namespace whorl::ui
