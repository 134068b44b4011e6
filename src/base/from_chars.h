#pragma once

#include <charconv>

#ifndef __cpp_lib_to_chars
#include <fast_float/fast_float.h>
#endif

namespace whorl {

/// This is `std::from_chars`, which libc++ has only for integers. Emscripten and macOS use that
/// library, so there a double is read by fast_float, with the same results.
template <class Number>
std::from_chars_result read_chars(const char* first, const char* last, Number& number) {
    return std::from_chars(first, last, number);
}

#ifndef __cpp_lib_to_chars
inline std::from_chars_result read_chars(const char* first, const char* last, double& number) {
    const auto result = fast_float::from_chars(first, last, number);
    return {result.ptr, result.ec};
}
#endif

} // namespace whorl
