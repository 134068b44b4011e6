#pragma once

#include "geometry/polyline.h"
#include "gl/texture.h"
#include "live/slice.h"
#include "render/volume/orbit_camera.h"
#include "whorl/scene.h"

namespace whorl::render {

/// A rectangle of the window.
struct Rect {
    Vec2 corner{0, 0};
    Vec2 size{0, 0};

    [[nodiscard]] Vec2 end() const { return corner + size; }
    [[nodiscard]] Vec2 centre() const { return corner + size / 2.0; }
    [[nodiscard]] bool contains(Vec2 point) const {
        return point.x >= corner.x && point.y >= corner.y && point.x < end().x && point.y < end().y;
    }
};

/// The zoom and pan of a 2D picture.
struct Camera {
    static constexpr double max_magnification = 32;

    double magnification = 1; ///< At 1, the whole box fits.
    Vec2 centre{0.5, 0.5};    ///< As fractions of the box's width and height.
};

/// Maps between world coordinates and a picture of the box in the window. Window coordinates start
/// at the top left, as for the pointer and ImGui.
class Canvas {
public:
    /// Centres `box` in `available`. When magnified, the picture grows to fill that rectangle, and
    /// the camera is clamped so that it does not look past the box's edges.
    Canvas(Rect available, Vec2 box, Camera camera = {});
    /// Fills `available` with a 3D box in perspective. World coordinates are then the slice's.
    Canvas(Rect available, const Orbit& orbit, const live::SlicePlane& plane);

    [[nodiscard]] bool orbits() const { return perspective_.has_value(); }

    /// These two return the visible part of the box, in the window and in the world.
    [[nodiscard]] const Rect& area() const { return area_; }
    [[nodiscard]] Bounds visible() const;
    /// Returns the size of a world unit in the window; in perspective, at the box's centre.
    [[nodiscard]] double scale() const;
    /// `height` is the distance from the slice toward the viewer, and matters only in perspective.
    /// There a point far outside the box, or beyond the slice's horizon, is clamped.
    [[nodiscard]] Vec2 to_world(Vec2 window_point, double height = 0) const;
    [[nodiscard]] Vec2 to_window(Vec2 world_point, double height = 0) const;
    /// Whether a point is on the box or its slice, or within `margin` of it in the world.
    [[nodiscard]] bool is_on_world(Vec2 window_point, double margin) const;

    [[nodiscard]] const Camera& camera() const { return camera_; }
    /// Returns a camera that magnifies `factor` times more, and keeps a point where it is.
    [[nodiscard]] Camera zoomed(double factor, Vec2 window_point) const;
    /// Returns a camera that moves the picture by `shift` in the window.
    [[nodiscard]] Camera panned(Vec2 shift) const;

private:
    struct Perspective {
        OrbitCamera orbit_camera;
        live::SlicePlane plane;
    };

    std::optional<Perspective> perspective_;
    Vec2 box_;
    Camera camera_;
    Rect area_;
    Rect whole_; ///< The whole box in the window, including the parts that are out of view.
};

/// Converts window coordinates to GL's pixels, which start at the bottom left and may be smaller.
[[nodiscard]] gl::Viewport viewport_of(const Rect& area, Vec2 window_size, Vec2 size_in_pixels);

} // namespace whorl::render
