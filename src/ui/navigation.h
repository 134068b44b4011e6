#pragma once

#include "ui/workbench.h"

/// Moving the view: over a flat picture, round a 3D box, or through it.
namespace whorl::ui {

/// Whether a 3D scene is being shown from the orbit.
[[nodiscard]] bool in_orbit(const Workbench& bench);
/// Of one picture.
[[nodiscard]] Vec2 shown_shape(const Workbench& bench);

void magnify(Workbench& bench, double factor);
/// Looks further along `way`, or takes the orbit's camera that way, by one press of a key.
void look_toward(Workbench& bench, Vec2 way);
/// Takes the orbit's camera to the right and up, in degrees.
void swing(render::Orbit& orbit, Vec2 degrees);
void reset_view(Workbench& bench);

/// Lays the slice across an axis, and turns the orbit if it would be seen edge on.
void choose_slice_axis(Workbench& bench, render::Axis axis);
/// To the middle of a layer of cells.
void move_slice(Workbench& bench, int layers);

} // namespace whorl::ui
