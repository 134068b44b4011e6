#pragma once

#include "gpu/engine.h"

namespace whorl::gpu {

/// Gives a pass what shaders/passes/parts/links.glsl reads.
void read_links(Pass& pass, const Engine& engine, std::optional<int> component);

// As the CPU's functions of these names.

void diffuse(Engine& engine, Field& field, double spread, int sweeps);
/// `component` is the field's axis, if it is one of the velocity.
void diffuse_in_stages(Engine& engine, Field& field, double spread, const Scene::Diffusion& method,
                       std::optional<int> component = {});
void diffuse_component(Engine& engine, int axis, double spread, const Scene::Diffusion& method);

} // namespace whorl::gpu
