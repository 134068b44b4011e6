#pragma once

#include "gl/window.h"
#include "render/canvas.h"
#include "ui/state/panel_state.h"

namespace whorl::ui {

/// How the window is divided. A part that is not shown has no size.
struct Layout {
    render::Rect canvas; ///< It holds the pictures, the charts and the banners.
    render::Rect timeline{};
    render::Rect tools{}; ///< The tool bar, or in the compact layout the drawer of tools.
    render::Rect panel{};
    render::Rect dock{}; ///< The compact layout's few main buttons.
};

/// Whether a window needs the compact layout, because it is narrow or is worked by touch. There the
/// flow fills all but a dock, and a drawer beside that shows the tools or the panel on demand.
[[nodiscard]] bool needs_compact_layout(Vec2 size, double content_scale, bool touch);

/// Returns the size that the flow has on a touch screen while the drawer is closed. It is empty
/// for any other window, which the user can resize.
[[nodiscard]] std::optional<Vec2> room_to_fill(const gl::Window& window);

/// `scale` is window coordinates per point.
[[nodiscard]] Layout lay_out(Vec2 size, double scale, const PanelState& panels);

} // namespace whorl::ui
