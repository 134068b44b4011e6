#pragma once

#include "geometry/image.h"
#include "geometry/paths.h"

namespace whorl {

/// A picture whose outlines need more, such as a noisy photograph, is traced less finely.
inline constexpr std::size_t most_traced_points = 16000;

/// Closed paths around what is solid in a picture, in the coordinates of `silhouette_of`: what is
/// opaque if some of it is transparent, and else what is dark.
[[nodiscard]] std::vector<Polyline> trace_solid(const Image& image);

} // namespace whorl
