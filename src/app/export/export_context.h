#pragma once

#include "app/export/export_run.h"
#include "app/export/render_plan.h"

#include <limits>

namespace whorl::app {

inline constexpr double the_end = std::numeric_limits<double>::infinity();

/// What the passes over one export share.
struct ExportContext {
    Timeline& timeline;
    const RunEnd& run_end;
    Progress& progress;
    const Schedule& plan;
    bool is_still;

    [[nodiscard]] ExportRun start_run(OffscreenRenderer& renderer, Timeline& which) const {
        return {renderer, which, run_end, progress};
    }
    [[nodiscard]] bool has_frame(std::int64_t frame, const Timeline& which) const {
        return frame - plan.faded < plan.frames_until(run_end.time(which));
    }
};

} // namespace whorl::app
