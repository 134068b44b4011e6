#pragma once

#include "scene/parameter.h"
#include "whorl/scene.h"

#include <optional>

/// The reference temperatures of a scene. Adding a constant to all of the scene's temperatures adds
/// the same constant to each result.
namespace whorl {

/// The sum of the heat of the "everywhere" starts. It is also the default temperature of an inflow.
[[nodiscard]] double background_temperature(const Scene& scene);

/// The range of the temperatures that walls and inflows impose (Dirichlet conditions), if any do.
[[nodiscard]] std::optional<Range> imposed_temperatures(const Scene& scene);

/// The mean of the outside temperatures that the outflows specify, if any do.
[[nodiscard]] std::optional<double> outside_temperature(const Scene& scene);

} // namespace whorl
