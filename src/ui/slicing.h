#pragma once

#include "live/slice.h"
#include "whorl/command.h"

/// Between a 3D scene and the slice of it that the 2D tools work in.
namespace whorl::ui {

/// An object of one side, with the pose that it is drawn in. In 3D these two are its outline, as it
/// is seen along the slice's axis.
struct Placed {
    Object object;
    Pose pose;
    Object whole = object; ///< As the scene has it.
    double height = 0;     ///< Of its centre over the slice.
    bool in_slice = true;
    bool turns = true; ///< A body turns only about z.
};

/// With all its third numbers, which a default may lack and a changed object may not.
[[nodiscard]] Object with_thirds(Object object);

/// Only an obstacle needs `pose`.
[[nodiscard]] Placed flattened(const Object& object, const Pose& pose, const live::Sheet& sheet);
/// The whole of `before`, changed as its outline has been. An obstacle changes only its size.
[[nodiscard]] Object restored(const Placed& before, const Object& outline,
                              const live::Sheet& sheet);
/// What has been drawn in the slice, as a 3D object. A box gets the depth of its shorter side.
[[nodiscard]] Object raised(Object drawn, const live::Sheet& sheet);
[[nodiscard]] Stir raised(Stir drawn, const live::Sheet& sheet);

} // namespace whorl::ui
