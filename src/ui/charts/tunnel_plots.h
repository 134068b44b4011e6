#pragma once

#include "ui/charts/plot.h"

// The plots of a body in a stream that are not over time.

namespace whorl::ui {

/// A likely error above this is shown beside a body's figures.
inline constexpr double notable_drag_error = 0.02;
[[nodiscard]] std::string drag_error_text(const BodyReadout& body);

/// The pressure or the wall shear round a body, with its points of separation.
[[nodiscard]] Plot surface_plot(const live::LiveSession& live, std::size_t body,
                                BodyQuantity quantity);

/// A cylinder's published drag or Strouhal number over the Reynolds number, with the body's own on
/// it.
[[nodiscard]] Plot published_plot(const live::LiveSession& live, const Measurements& measurements,
                                  std::size_t body, BodyQuantity quantity);

[[nodiscard]] Plot spectrum_plot(std::span<const Vec2> spectrum);

} // namespace whorl::ui
