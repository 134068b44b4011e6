#pragma once

#include "ui/canvas.h"

#include <vector>

namespace whorl::ui {

/// Room that is kept around each of several pictures, in window coordinates.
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
    void aim(const Camera& camera);
    /// The same for a 3D box.
    void aim(const render::Orbit& orbit, const live::Sheet& sheet);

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

} // namespace whorl::ui
