#pragma once

#include "geometry/polyline.h"

#include <string>
#include <string_view>

namespace whorl::io {

inline constexpr std::size_t max_airfoil_points = 5000;

/// Reads an airfoil's coordinates, and returns them as `Image::section` has them. In the Selig
/// format they go from the trailing edge round the nose and back. The Lednicer format gives two
/// counts, and then each surface from the nose on. Throws an `InputError` that names the file and
/// the line.
[[nodiscard]] Polyline read_airfoil(std::string_view text, const std::string& name);

} // namespace whorl::io
