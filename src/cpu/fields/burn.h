#pragma once

#include "cpu/parallel/workers.h"
#include "grid/field.h"

#include <glm/vec3.hpp>

#include <span>

namespace whorl::cpu {

/// burnt = fraction × max(fuel, 0) where temperature > ignition, and else 0, for a row of `count`
/// cells. Returns their sum.
float find_burnt_row(float* burnt, const float* fuel, const float* temperature, float ignition,
                     float fraction, int count);

/// Adds yield × `burnt` to each channel, interpolated linearly if their grid is finer. The first
/// total of each of `burnt`'s rows in `workers` must be zero only if that row is.
void add_yield(std::span<Field> channels, glm::vec3 yield, const Field& burnt, Workers& workers);

} // namespace whorl::cpu
