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
    double below_if_spare = 0; ///< More, as far as it costs the pictures nothing.
};

/// Pictures of one box, as large as they can be in the room beside the panel.
class Tiling {
public:
    /// `shape` is the pictures in each group, and the count of groups. Several groups of several
    /// get a row each. Otherwise they form a row, unless more rows make them much larger.
    Tiling(Rect room, Vec2 box, glm::ivec2 shape = {1, 1}, Margins margins = {});

    /// All the pictures share one camera. A single picture grows into the room; several stay.
    void set_camera(const Camera& camera);
    /// The same for a 3D box.
    void set_camera(const render::Orbit& orbit, const live::SlicePlane& plane);

    [[nodiscard]] const Rect& room() const { return room_; }
    /// In reading order.
    [[nodiscard]] const std::vector<Canvas>& tiles() const { return tiles_; }
    /// The tiles and their margins.
    [[nodiscard]] const Rect& bounds() const { return bounds_; }
    /// The room under each tile.
    [[nodiscard]] double below() const { return below_; }
    [[nodiscard]] std::size_t nearest(Vec2 window_point) const;

private:
    Rect room_;
    Vec2 box_;
    Rect bounds_;
    double below_ = 0;
    std::vector<Canvas> tiles_;
};

/// Lays out a tile for each pane. `point` is the size of a point of the interface, in the window.
[[nodiscard]] Tiling tiling_of(const ViewState& view, Rect room, double point);

} // namespace whorl::ui
