#pragma once

#include <cstddef>
#include <span>

namespace whorl::cpu {

inline constexpr std::size_t page_bytes = 4096;
inline constexpr std::size_t huge_page_bytes = 512 * page_bytes;

/// Tells the operating system that all of `memory` is about to be used, and that huge pages would
/// suit it. Only a hint. It is the solver's one call to the system, and src/os has its code.
void ask_for_pages(std::span<std::byte> memory);

} // namespace whorl::cpu
