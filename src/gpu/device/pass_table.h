#pragma once

#include "gpu/device/device.h"
#include "method/discretization.h"

#include <map>

namespace whorl::gpu {

/// A pass is compiled for a field of one channel, for one of three, or for a linear system that has
/// a table of face weights.
enum class Variant { single_channel, rgb, weighted };

/// The program for each name of a pass and each of its variants.
using PassPrograms = std::map<std::pair<std::string_view, Variant>, const gl::Program*>;

/// Compiles every pass that `setup` can need, so that none fails in a step. Throws `RunError`.
[[nodiscard]] PassPrograms compile_passes(Device& device, const Discretization& setup,
                                          Scene::Gpu settings);

} // namespace whorl::gpu
