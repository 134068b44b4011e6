#pragma once

#include "scene/parameter.h"
#include "whorl/scene.h"

#include <optional>

/// What a scene says of its temperatures. Each result moves with a constant that is added to all of
/// them.
namespace whorl {

/// The sum of the heat of the starts that cover everything. An inflow with no temperature brings
/// it.
[[nodiscard]] double background_temperature(const Scene& scene);

/// The lowest and the highest temperature that a wall holds or an inflow brings, if any does.
[[nodiscard]] std::optional<Range> imposed_temperatures(const Scene& scene);

/// The mean of the temperatures that the outflows give for the outside, if any does.
[[nodiscard]] std::optional<double> outside_temperature(const Scene& scene);

} // namespace whorl
