#pragma once

#include "gl/texture.h"
#include "ui/widgets/card.h"

#include <memory>

namespace whorl::ui {

class Workspace;

/// Asks what to export, and then shows how far that has got. A desktop exports with a second
/// process, and a browser records the canvas. It is open while `PanelState::export_shown` is set.
class ExportDialog {
public:
    /// Makes this system's dialog.
    [[nodiscard]] static std::unique_ptr<ExportDialog> make(Workspace& workspace);
    virtual ~ExportDialog() = default;

    /// Draws the dialog, and returns the area that it covers. That is empty while it is closed and
    /// no export is running.
    virtual Rect draw(const Rect& room) = 0;
    [[nodiscard]] virtual bool shows() const = 0;

    /// Call it in each frame, once the flow is in `pixels` and before the widgets are drawn on it.
    virtual void capture([[maybe_unused]] const gl::Viewport& pixels) {}
    /// Polls the running export. Call it now and then, whether or not frames are drawn. It holds
    /// back a request to quit until the export is done.
    virtual void poll_job() {}
    /// Leaves any export to finish in the background, for a window that cannot wait.
    virtual void abandon() {}
};

} // namespace whorl::ui
