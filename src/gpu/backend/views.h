#pragma once

#include "gpu/backend/device_memory.h"

namespace whorl::gpu {

/// Draws a cell-centred quantity into a texture for the renderer, averaged down to at most
/// `max_size`. `with_values` also downloads it. Returns null if there is no video memory left.
[[nodiscard]] std::shared_ptr<const FieldTexture> draw_view(DeviceMemory& memory,
                                                            const Scene& scene, Quantity quantity,
                                                            glm::ivec2 max_size, bool with_values);

} // namespace whorl::gpu
