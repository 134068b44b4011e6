#pragma once

#include "geometry/signed_distance.h"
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
    [[nodiscard]] bool contains(Vec2 point) const;
};

/// Which part of a flat picture is looked at.
struct Camera {
    static constexpr double closest = 32;

    double magnification = 1; ///< At 1, the whole box fits.
    Vec2 centre{0.5, 0.5};    ///< As fractions of the box's width and height.
};

/// Maps between the world and a picture of it in the window.
/// The pointer and ImGui use window coordinates, from the top
/// left; GL uses pixels, from the bottom left. Only `viewport_of` knows that the two can differ.
class Canvas {
public:
    /// Fits `box` in the middle of `room`. Magnified, it grows until it fills the room, and the
    /// camera is kept from looking past its edges.
    Canvas(Rect room, Vec2 box, Camera camera = {});
    /// Fills `room` with a 3D box, seen from an orbit. The world is then that of the slice.
    Canvas(Rect room, const Orbit& orbit, const live::SlicePlane& plane);

    [[nodiscard]] bool orbits() const { return perspective_.has_value(); }

    /// These two return the visible part of the box, in the window and in the world.
    [[nodiscard]] const Rect& area() const { return area_; }
    [[nodiscard]] Bounds visible() const;
    /// Returns the size of a world unit in the window; from an orbit, at the box's centre.
    [[nodiscard]] double scale() const;
    /// `height` is over the slice, and shows only from an orbit. From there, a point that is far
    /// beside the box or beyond the slice's horizon is brought nearer.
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
        OrbitCamera lens;
        live::SlicePlane plane;
    };

    std::optional<Perspective> perspective_;
    Vec2 box_;
    Camera camera_;
    Rect area_;
    Rect whole_; ///< All of the box, seen or not.
};

[[nodiscard]] gl::Viewport viewport_of(const Rect& area, Vec2 window_size, Vec2 size_in_pixels);

} // namespace whorl::render
