#pragma once

#include "ui/state/view_state.h"

#include <vector>

namespace whorl::ui {

using render::Camera;
using render::Canvas;
using render::Rect;

/// The space that is kept around each of several pictures, in window coordinates.
struct Margins {
    double gap = 0;
    double above = 0;
    double below = 0;
    double below_if_spare = 0; ///< Extra space below, if the pictures need not shrink for it.
};

/// Lays out pictures of one box, as large as they can be in `room`, the area that is available.
class Tiling {
public:
    /// `shape` is the number of pictures in each group, and the number of groups. If both are above
    /// 1, each group gets a row. Otherwise there is one row, unless more give much larger pictures.
    Tiling(Rect room, Vec2 box, glm::ivec2 shape = {1, 1}, Margins margins = {});

    /// Gives all pictures one camera. A single picture may grow to fill `room` as it is magnified.
    void set_camera(const Camera& camera);
    /// Gives all pictures of a 3D box one orbit.
    void set_camera(const render::Orbit& orbit, const live::SlicePlane& plane);

    [[nodiscard]] const Rect& room() const { return room_; }
    /// Returns the tiles in reading order.
    [[nodiscard]] const std::vector<Canvas>& tiles() const { return tiles_; }
    /// Returns the area that the tiles and their margins cover.
    [[nodiscard]] const Rect& bounds() const { return bounds_; }
    /// Returns the height that is free under each tile.
    [[nodiscard]] double below() const { return below_; }
    [[nodiscard]] std::size_t nearest(Vec2 window_point) const;

private:
    Rect room_;
    Vec2 box_;
    Rect bounds_;
    double below_ = 0;
    std::vector<Canvas> tiles_;
};

/// Lays out a tile for each pane. `ui_scale` is window coordinates per point.
[[nodiscard]] Tiling tiling_of(const ViewState& view, Rect room, double ui_scale);

} // namespace whorl::ui
