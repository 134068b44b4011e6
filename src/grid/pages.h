#pragma once

#include <cstddef>

namespace whorl {

inline constexpr std::size_t page_bytes = 4096;
inline constexpr std::size_t huge_page_bytes = 512 * page_bytes;

/// Memory that is all about to be used, for `std::free`; null if there is none. A large block lies
/// on huge pages where the system has them. It is the solver's one call to the system.
[[nodiscard]] void* take_pages(std::size_t bytes);

} // namespace whorl
