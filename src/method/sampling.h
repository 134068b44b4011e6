#pragma once

#include "method/bodies/solids.h"

#include <optional>

// The value of a field between its samples. Positions are in cells, unless they are named `world`.

namespace whorl {

/// Interpolates by cubics, or linearly within two cells of an edge.
[[nodiscard]] double cubic_sample(const Field& field, Vec3 at);

/// Interpolates linearly, but beside a solid fits a plane by weighted least squares, in which the
/// nearest and the most open cells count most. It is zero deep inside a solid. For a point on a
/// surface, its `normal` leaves out the fluid behind a thin wall.
[[nodiscard]] double sample_in_fluid(const Field& field, Vec3 at,
                                     const std::optional<Solids>& solids, Vec3 normal = Vec3(0));

/// The point is wrapped or clamped into the box. In 2D it is in the middle of the one layer.
[[nodiscard]] Vec3 position_in_cells(const Field& field, Vec3 world);

struct State;

/// The pressure as the readouts give it, by `sample_in_fluid`.
[[nodiscard]] double pressure_at(const State& state, Vec3 at, const std::optional<Solids>& solids,
                                 Vec3 normal = Vec3(0));

} // namespace whorl
