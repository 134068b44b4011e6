#pragma once

#include "live/slice.h"
#include "whorl/command.h"

/// Between a 3D scene and the slice of it that the 2D tools work in.
namespace whorl::ui {

/// An object of one side, with the pose that it is drawn in. In 3D these two are its outline, as it
/// is seen along the slice's axis.
struct DisplayedObject {
    Object object;
    Pose pose;
    Object whole = object; ///< As the scene has it.
    double height = 0;     ///< Of its centre over the slice.
    bool in_slice = true;
    bool rotates = true; ///< A body turns only about z.
};

/// With all its third numbers, which a default may lack and a changed object may not.
[[nodiscard]] Object with_z(Object object);

/// Only an obstacle needs `pose`.
[[nodiscard]] DisplayedObject to_slice(const Object& object, const Pose& pose,
                                       const live::SlicePlane& plane);
/// The whole of `before`, changed as its outline has been. An obstacle changes only its size.
[[nodiscard]] Object from_slice(const DisplayedObject& before, const Object& outline,
                                const live::SlicePlane& plane);
/// What has been drawn in the slice, as a 3D object. A box gets the depth of its shorter side.
[[nodiscard]] Object to_3d(Object drawn, const live::SlicePlane& plane);
[[nodiscard]] Stir to_3d(Stir drawn, const live::SlicePlane& plane);

} // namespace whorl::ui
