#pragma once

#include <cstddef>
#include <span>

/// Loops that do nothing but meet one limit of the machine, with its widest vectors. Each returns
/// how many floats it has dealt with.
namespace whorl::bench {

/// Loads from the first-level cache.
std::size_t only_load(int rounds);
/// Additions and fused multiply-adds, half of each, none waiting for another.
std::size_t only_calculate(int rounds);
/// Reads `from` and writes `to`, with ordinary stores.
std::size_t only_stream(std::span<const float> from, std::span<float> to);

} // namespace whorl::bench
