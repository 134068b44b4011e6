#pragma once

#include "geometry/image.h"
#include "geometry/polyline.h"

namespace whorl {

/// A picture whose contours need more points, such as a noisy photograph, is downsampled first.
inline constexpr std::size_t max_contour_points = 16000;

/// The closed contours of a picture's solid part, by marching squares, in the coordinates of
/// `contours_of`. Opaque parts are solid; in a picture with no transparency, dark parts are.
[[nodiscard]] std::vector<Polyline> extract_contours(const Image& image);

} // namespace whorl
