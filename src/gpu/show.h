#pragma once

#include "gpu/device_memory.h"

namespace whorl::gpu {

/// Copies a field that is sampled at the centres of its cells to a slide. Null if there is no room.
[[nodiscard]] std::shared_ptr<const FieldTexture> show(DeviceMemory& engine, const Scene& scene,
                                                       Quantity quantity, glm::ivec2 finest,
                                                       bool with_values);

} // namespace whorl::gpu
