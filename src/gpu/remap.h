#pragma once

#include "cpu/advection/shifts.h"
#include "gpu/device_memory.h"

namespace whorl::gpu {

/// What the advection passes need to know.
struct Transport {
    double dt;
    float keep;
    glm::vec4 open_sides{0}; ///< 1 for each side that lets something in.
    glm::vec4 incoming{0};
    Reader::Use note_outflow{}; ///< If set, it is given the sum of what leaves.
};

/// Conservative advection of a scalar, by the same method as `cpu::advect_conservative`.
cpu::Substeps remap(DeviceMemory& engine, DeviceField& field, const Transport& transport,
                    bool x_first);

} // namespace whorl::gpu
