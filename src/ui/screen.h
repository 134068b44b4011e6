#pragma once

#include "gl/window.h"
#include "render/renderer.h"
#include "ui/dialogs/export_dialog.h"
#include "ui/dialogs/gallery.h"
#include "ui/dialogs/import_dialog.h"
#include "ui/files/file_controller.h"
#include "ui/input.h"
#include "ui/layout.h"
#include "ui/widgets/gui.h"
#include "ui/workspace.h"

#include <optional>
#include <span>
#include <vector>

namespace whorl::ui {

/// Lays out and draws all that is in the window: the canvas, what lies over it, and the panel.
class Screen {
public:
    /// Shows the window at the size that the user last gave it, or else at a size at which the box
    /// fills the area beside the panel.
    Screen(gl::Window& window, Workspace& workspace, FileController& files);

    /// Handles input, advances by `elapsed` seconds, and draws into the back buffer. If a
    /// screenshot was requested, that frame is drawn without the panel and returned. The very first
    /// frame is drawn without the flow.
    [[nodiscard]] std::optional<Picture> frame(std::span<const gl::Event> events, double elapsed);

    /// Polls a running export, and puts the window's size into the preferences if the user has
    /// chosen it. Call it between frames, and now and then while there are none.
    void poll();
    /// Leaves a running export to finish in the background.
    void close() { export_dialog_->abandon(); }

private:
    [[nodiscard]] glm::ivec2 size_to_open_with() const;
    [[nodiscard]] float scale() const;
    [[nodiscard]] Layout layout() const;
    /// Returns the area that the panel, the tools and the timeline leave free.
    [[nodiscard]] Rect beside_panel() const { return layout().canvas; }
    /// Returns that area less the banners. The pictures and the charts share it.
    [[nodiscard]] Rect between_banners() const;
    /// On a phone, the charts give way to an open drawer.
    [[nodiscard]] bool has_room_for_charts() const;
    [[nodiscard]] Tiling tiling() const;
    [[nodiscard]] gl::Viewport pixels_of(const Rect& area) const;
    /// Chooses the layout, and the wording for a mouse or for fingers.
    void adapt_to_window();
    /// Says so, once for each scene, if a wide box is shown on an upright touch screen.
    void suggest_turning();
    void widen_once();
    void draw_bars();
    void draw_widgets(const Tiling& tiling, const Rect& charts);
    void draw_flow(std::span<const Pane> panes, const Tiling& tiling);

    gl::Window& window_;
    Workspace& workspace_;
    FileController& files_;
    Gui gui_;
    render::Renderer renderer_;
    std::vector<render::RenderCache> caches_; ///< One for each picture.
    Gallery gallery_;
    Importer importer_;
    ImportDialog import_dialog_{importer_};
    std::unique_ptr<ExportDialog> export_dialog_ = ExportDialog::make(workspace_);
    Input input_{workspace_};
    WidgetFocus focus_;
    std::optional<glm::ivec2> opening_size_; ///< Kept until the window is first widened.
    std::size_t opening_scene_;
    std::uint64_t hinted_opening_ = 0;
    bool has_drawn_ = false;
    /// The heights of the banners above and below the pictures, as they were last drawn.
    double top_banner_ = 0;
    double bottom_banner_ = 0;
};

} // namespace whorl::ui
