#pragma once

#include "whorl.h"

#include <cstdint>
#include <string_view>

/// The boundary between C++'s exceptions and the C API's status codes.
namespace whorl::c_api {

/// The scene reader gives "--set" as the location of a setting, but here there is no command line.
[[nodiscard]] std::string_view without_option(std::string_view message);

/// Keeps the message of the exception that is being handled, and returns its status.
[[nodiscard]] whorl_status report_exception() noexcept;

/// Calls `work`, and returns the status of whatever it throws.
template <class Work>
[[nodiscard]] whorl_status guarded(const Work& work) noexcept {
    try {
        work();
        return WHORL_OK;
    } catch (...) {
        return report_exception();
    }
}

[[noreturn]] void refuse_null(std::string_view argument);

/// Returns `pointer`, or throws an `InputError` that names the argument if it is null.
template <class Target>
Target* not_null(Target* pointer, std::string_view argument) {
    if (!pointer) refuse_null(argument);
    return pointer;
}

/// Returns `count`, or throws an `InputError` that names the argument if it is negative.
std::size_t not_negative(std::int64_t count, std::string_view argument);

} // namespace whorl::c_api
