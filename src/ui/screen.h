#pragma once

#include "gl/window.h"
#include "render/renderer.h"
#include "ui/dialogs/export_dialog.h"
#include "ui/dialogs/file_menu.h"
#include "ui/dialogs/gallery.h"
#include "ui/dialogs/import_dialog.h"
#include "ui/input.h"
#include "ui/widgets/gui.h"
#include "ui/workspace.h"

#include <optional>
#include <span>
#include <vector>

namespace whorl::ui {

/// Lays out and draws all that is in the window: the canvas, what lies over it, and the panel.
class Screen {
public:
    /// Shows the window at the size that the user last gave it, or else so that the box fills the
    /// room beside the panel.
    Screen(gl::Window& window, Workspace& workspace, FileController& files);

    /// Takes input, lets `elapsed` seconds pass, and draws into the back buffer. If a screenshot
    /// was asked for, returns it: the pictures with their legends and nothing else. That frame has
    /// no panel, and the very first has no flow.
    [[nodiscard]] std::optional<Picture> frame(std::span<const gl::Event> events, double elapsed);

    /// Polls a running export, and puts the window's size into the preferences if the user has
    /// chosen it. Call it between frames, and now and then while there are none.
    void poll();
    /// Leaves an export that is under way to finish by itself.
    void close() { export_dialog_.abandon(); }

private:
    [[nodiscard]] glm::ivec2 size_to_open_with() const;
    [[nodiscard]] float scale() const;
    /// Returns the area to the left of the panel and above the timeline.
    [[nodiscard]] Rect beside_panel() const;
    /// Returns what the banners leave of that area, for the pictures and the charts.
    [[nodiscard]] Rect between_bars() const;
    [[nodiscard]] Tiling tiling() const;
    [[nodiscard]] gl::Viewport pixels_of(const Rect& area) const;
    void make_room();
    void draw_widgets(const Tiling& tiling, const Rect& charts);
    void draw_flow(std::span<const Pane> panes, const Tiling& tiling);

    gl::Window& window_;
    Workspace& workspace_;
    FileController& files_;
    Gui gui_;
    render::Renderer renderer_;
    std::vector<render::RenderCache> caches_; ///< One for each picture.
    Gallery gallery_;
    FileMenu menu_;
    Importer importer_;
    ImportDialog import_dialog_{importer_};
    ExportDialog export_dialog_;
    Input input_{workspace_};
    WidgetFocus focus_;
    std::optional<glm::ivec2> opening_size_; ///< Kept until the window first needs more room.
    std::size_t opening_scene_;
    bool has_drawn_ = false;
    /// The heights of the bars over and under the pictures, as they were last drawn.
    double top_bar_ = 0;
    double bottom_bar_ = 0;
};

} // namespace whorl::ui
