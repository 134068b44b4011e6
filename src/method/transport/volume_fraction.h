#pragma once

#include "base/function_ref.h"
#include "method/transport/body_images.h"

namespace whorl {

/// Calls `visit(point, volume)` for parts that add up to the fluid in the cell about `centre`. Each
/// part lies on one side of any wall, and `point` is in or just beside it. `nearby` lists the
/// images that may touch the cell.
///
/// A surface counts as a plane within a cell, and a thin wall as two. Where that is wrong, as at a
/// corner, the cell is subdivided. The volume that a body encloses then hardly changes as it moves.
void for_fluid_parts(const BodyImages& images, std::span<const int> nearby, Vec3 centre,
                     const Grid& grid, FunctionRef<void(Vec3, double)> visit);

} // namespace whorl
