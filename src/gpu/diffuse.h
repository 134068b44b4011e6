#pragma once

#include "gpu/engine.h"

namespace whorl::gpu {

// As the CPU's functions of these names.

void diffuse(Engine& engine, Field& field, double spread, int sweeps);
/// `component` is the field's axis, if it is one of the velocity.
void diffuse_in_stages(Engine& engine, Field& field, double spread, const Scene::Diffusion& method,
                       std::optional<int> component = {});

} // namespace whorl::gpu
