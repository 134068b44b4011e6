#pragma once

#include "live/slice.h"
#include "whorl/command.h"

/// Maps objects between a 3D scene and the slice of it that the 2D tools work in.
namespace whorl::ui {

/// An object as it is drawn. In 3D, `object` and `pose` are its outline, seen along the slice's
/// axis.
struct DisplayedObject {
    Object object;
    Pose pose;
    Object original = object; ///< The object as it is in the scene.
    double height = 0;        ///< The height of its centre above the slice.
    bool in_slice = true;
    bool rotates = true; ///< A body rotates only about z, so only in a z slice.
};

/// Fills in an object's z components. A default may leave them out, but an edited object may not.
[[nodiscard]] Object with_z(Object object);

/// Projects an object onto the slice. Only an obstacle needs `pose`.
[[nodiscard]] DisplayedObject to_slice(const Object& object, const Pose& pose,
                                       const live::SlicePlane& plane);
/// Applies a change of its outline to the 3D object of `before`. An obstacle changes only its size.
[[nodiscard]] Object from_slice(const DisplayedObject& before, const Object& outline,
                                const live::SlicePlane& plane);
/// Converts what was drawn in the slice to 3D. A box gets the depth of its shorter side.
[[nodiscard]] Object to_3d(Object drawn, const live::SlicePlane& plane);
[[nodiscard]] Stir to_3d(Stir drawn, const live::SlicePlane& plane);

} // namespace whorl::ui
