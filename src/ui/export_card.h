#pragma once

#include "ui/canvas.h"
#include "ui/export_job.h"
#include "ui/workbench.h"

#include <optional>

namespace whorl::ui {

/// Asks what to export, and then shows how far that has got.
class ExportCard {
public:
    /// Returns what it covers, which is nothing while it is closed and no export is under way.
    Rect draw(Workbench& bench, const Rect& room);

    /// Call it now and then, whether or not frames are drawn. While an export is under way, it
    /// holds back a request to quit, and makes that again once the export is done.
    void follow_job(Workbench& bench);
    /// For a window that cannot wait: leaves any export to finish by itself, and says so.
    void abandon(Workbench& bench);

    [[nodiscard]] bool shows(const Workbench& bench) const { return job_ || bench.export_shown; }

private:
    void draw_progress();
    void draw_question();
    void draw_form(Workbench& bench);
    void choose(ExportOrder::Kind kind);
    void start(Workbench& bench);

    ExportOrder order_;
    bool was_shown_ = false;
    bool has_ffmpeg_ = false;
    bool is_webm_ = false;
    bool quitting_ = false; ///< The window closes when the export ends.
    std::optional<ExportJob> job_;
    std::optional<ExportJob::Outcome> outcome_; ///< Of the last one.
};

} // namespace whorl::ui
