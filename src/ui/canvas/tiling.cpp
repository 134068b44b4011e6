#include "ui/canvas/tiling.h"

#include "ui/canvas/overlays.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace whorl::ui {

Tiling::Tiling(Rect room, Vec2 box, glm::ivec2 shape, Margins margins) : room_(room), box_(box) {
    const int count = shape.x * shape.y;
    const auto grid_of = [&](int columns) {
        return Vec2(columns, (count + columns - 1) / columns);
    };
    const auto size_in = [&](int columns) {
        const Vec2 cell = (room.size - margins.gap) / grid_of(columns) - margins.gap -
                          Vec2(0, margins.above + margins.below);
        return Canvas({{0, 0}, glm::floor(cell)}, box).area().size;
    };
    int columns = shape.x > 1 ? shape.x : count;
    if (shape.x == 1 || shape.y == 1)
        for (int fewer = columns - 1; fewer > 0; --fewer)
            if (size_in(fewer).x > 1.15 * size_in(columns).x) columns = fewer;

    const Vec2 grid = grid_of(columns);
    const Vec2 size = size_in(columns);
    const double spare =
        (room.size.y - margins.gap) / grid.y - margins.gap - margins.above - size.y;
    below_ = std::floor(std::clamp(spare, margins.below, margins.below + margins.below_if_spare));
    const Vec2 pitch = size + margins.gap + Vec2(0, margins.above + below_);
    bounds_.size = grid * pitch + margins.gap;
    bounds_.corner = glm::floor(room.centre() - bounds_.size / 2.0);
    for (int i = 0; i < count; ++i) {
        const int row = i / columns;
        const int missing = std::max((row + 1) * columns - count, 0); // A short row is centred.
        const Vec2 cell(i % columns + missing / 2.0, row);
        const Vec2 corner = bounds_.corner + margins.gap + Vec2(0, margins.above) + cell * pitch;
        tiles_.emplace_back(Rect{corner, size}, box);
    }
}

void Tiling::set_camera(const Camera& camera) {
    const bool alone = tiles_.size() == 1;
    for (Canvas& tile : tiles_) tile = Canvas(alone ? room_ : tile.area(), box_, camera);
    if (alone) bounds_ = tiles_.front().area();
}

void Tiling::set_camera(const render::Orbit& orbit, const live::SlicePlane& plane) {
    for (Canvas& tile : tiles_)
        tile = Canvas(tiles_.size() == 1 ? room_ : tile.area(), orbit, plane);
    if (tiles_.size() == 1) bounds_ = tiles_.front().area();
}

std::size_t Tiling::nearest(Vec2 window_point) const {
    const auto distance = [&](const Canvas& tile) {
        return glm::distance(window_point,
                             glm::clamp(window_point, tile.area().corner, tile.area().end()));
    };
    const auto nearer = [&](const Canvas& a, const Canvas& b) { return distance(a) < distance(b); };
    return static_cast<std::size_t>(std::min_element(tiles_.begin(), tiles_.end(), nearer) -
                                    tiles_.begin());
}

Tiling tiling_of(const ViewState& view, Rect room, double ui_scale) {
    const auto count = static_cast<int>(view.panes().size());
    const int parts = view.shown_view() == View::hodge ? 3 : 1;
    Tiling tiling(room, view.picture_shape(), {parts, count / parts},
                  count == 1 ? Margins{} : caption_margins(view.shown_view(), ui_scale));
    const live::SlicePlane* const plane = view.orbit_plane();
    plane ? tiling.set_camera(view.look.orbit, *plane) : tiling.set_camera(view.camera);
    return tiling;
}

} // namespace whorl::ui
