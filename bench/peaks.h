#pragma once

#include <cstddef>
#include <span>

/// Loops that each saturate one resource of the machine, with its widest vectors. Each returns the
/// number of floats that it has processed.
namespace whorl::bench {

/// Loads from the first-level cache.
std::size_t only_load(int rounds);
/// Makes independent additions and fused multiply-adds, in equal numbers.
std::size_t only_calculate(int rounds);
/// Reads `from` and writes `to`, with ordinary stores.
std::size_t only_stream(std::span<const float> from, std::span<float> to);

} // namespace whorl::bench
