#pragma once

#include "ui/files/export_job.h"
#include "ui/state/documents.h"
#include "ui/state/requests.h"
#include "ui/widgets/card.h"

#include <optional>

namespace whorl::ui {

/// Asks what to export, and then shows how far that has got.
class ExportDialog {
public:
    /// The dialog is open while `shown` is set.
    ExportDialog(const live::LiveSession& live, const render::DisplaySettings& look,
                 Documents& documents, Notifications& notifications, Requests& requests,
                 bool& shown)
        : live_(live), look_(look), documents_(documents), notifications_(notifications),
          requests_(requests), shown_(shown) {}

    /// Draws the dialog, and returns the area that it covers. That is empty while it is closed and
    /// no export is running.
    Rect draw(const Rect& room);

    /// Polls the running export. Call it now and then, whether or not frames are drawn. It holds
    /// back a request to quit until the export is done.
    void poll_job();
    /// Leaves any export to finish in the background, for a window that cannot wait.
    void abandon();

    [[nodiscard]] bool shows() const { return job_ || shown_; }

private:
    void draw_progress();
    void draw_question();
    void draw_form();
    void choose(ExportOptions::Kind kind);
    void start();

    const live::LiveSession& live_;
    const render::DisplaySettings& look_;
    Documents& documents_;
    Notifications& notifications_;
    Requests& requests_;
    bool& shown_;
    ExportOptions options_;
    bool was_shown_ = false;
    bool has_ffmpeg_ = false;
    bool is_webm_ = false;
    bool quitting_ = false; ///< The window closes when the export ends.
    std::optional<ExportJob> job_;
    std::optional<ExportJob::Outcome> outcome_; ///< How the last export ended.
};

} // namespace whorl::ui
