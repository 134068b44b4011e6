#pragma once

#include "render/display_settings.h"

namespace whorl::render {

/// A perspective camera that orbits the box. Points in the picture are fractions of it, from its
/// bottom left corner. The eye is always outside the box, as a zoom only narrows the view.
struct OrbitCamera {
    /// At a zoom of 1 the box fits a picture of `shape`, however it is turned.
    OrbitCamera(const Orbit& orbit, Vec3 box, Vec2 shape);

    /// The camera that sees only a part of this one's picture, which is given as fractions.
    [[nodiscard]] OrbitCamera cropped(const Bounds& part) const;
    /// The camera for a picture of `pixels` with these settings.
    [[nodiscard]] static OrbitCamera of(const DisplaySettings& display, Vec3 box, Vec2 pixels);

    [[nodiscard]] Vec2 project(Vec3 position) const;
    /// The unit vector from the eye through a point in the picture.
    [[nodiscard]] Vec3 ray(Vec2 point) const;

    Vec3 eye;
    /// The camera's orthonormal basis.
    Vec3 forward;
    Vec3 right;
    Vec3 up;
    /// The corner and size of the image plane, at a distance of 1 from the eye.
    Vec2 corner;
    Vec2 extent;
    double visible_height; ///< The height of the view at the centre of the box, in world units.
};

/// The width and height of a picture that the box fills well.
[[nodiscard]] Vec2 shape_in_orbit(Vec3 box);

/// Corner `index` of a box that starts at the origin: one bit for each axis.
[[nodiscard]] inline Vec3 corner_of(Vec3 box, int index) {
    return box * Vec3(index & 1, index >> 1 & 1, index >> 2 & 1);
}

} // namespace whorl::render
