#pragma once

#include "gpu/engine.h"

namespace whorl::gpu {

// Each advects, fades and diffuses its field for one step.
void carry_ink(Engine& engine, const Scene& scene);
void carry_heat(Engine& engine, const Scene& scene);

} // namespace whorl::gpu
