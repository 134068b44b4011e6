#pragma once

#include "render/look.h"

namespace whorl::render {

/// An orbit's view of a box. Places in the picture are shares of it, from its bottom left corner.
/// The eye is always outside the box: zooming narrows the view and does not move it.
struct Lens {
    /// At a zoom of 1 the box fits a picture of `shape`, however it is turned.
    Lens(const Orbit& orbit, Vec3 box, Vec2 shape);

    [[nodiscard]] Vec2 project(Vec3 place) const;
    /// From the eye through a place in the picture.
    [[nodiscard]] Vec3 ray(Vec2 share) const;

    Vec3 eye;
    /// Unit vectors.
    Vec3 forward;
    Vec3 right;
    Vec3 up;
    /// The picture's corner and size, at a distance of 1 before the eye.
    Vec2 corner;
    Vec2 spread;
    double height_seen; ///< The picture's, in the middle of the box.
};

/// The width and height of a picture that the box fills well.
[[nodiscard]] Vec2 shape_in_orbit(Vec3 box);

/// Corner `index` of a box that starts at the origin: one bit for each axis.
[[nodiscard]] inline Vec3 corner_of(Vec3 box, int index) {
    return box * Vec3(index & 1, index >> 1 & 1, index >> 2 & 1);
}

} // namespace whorl::render
