#include "errors.h"

#include "whorl/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <new>

namespace whorl::c_api {
namespace {

/// It has a fixed size, so that reporting a lack of memory needs none.
thread_local std::array<char, 4096> last_error{};

whorl_status report(whorl_status status, std::string_view message) {
    message = without_option(message);
    std::size_t size = std::min(message.size(), last_error.size() - 1);
    while (size > 0 && size < message.size() && (message[size] & 0xc0) == 0x80)
        --size; // A message is not cut inside a character.
    *std::copy_n(message.begin(), size, last_error.begin()) = '\0';
    return status;
}

} // namespace

std::string_view without_option(std::string_view message) {
    constexpr std::string_view option = "--set: ";
    return message.substr(message.starts_with(option) ? option.size() : 0);
}

whorl_status report_exception() noexcept {
    try {
        throw;
    } catch (const InputError& error) {
        return report(WHORL_INPUT_ERROR, error.what());
    } catch (const BlowUp& error) {
        return report(WHORL_BLOW_UP, error.what());
    } catch (const Interrupted& error) {
        return report(WHORL_INTERRUPTED, error.what());
    } catch (const std::bad_alloc&) {
        return report(WHORL_OUT_OF_MEMORY, "out of memory");
    } catch (const std::exception& error) {
        return report(WHORL_RUN_ERROR, error.what());
    } catch (...) {
        return report(WHORL_RUN_ERROR, "an exception of an unknown type");
    }
}

void refuse_null(std::string_view argument) {
    throw InputError(fmt::format(R"(the argument "{}" is null)", argument));
}

std::size_t not_negative(std::int64_t count, std::string_view argument) {
    if (count < 0)
        throw InputError(fmt::format(R"("{}" is {}; it cannot be negative)", argument, count));
    return static_cast<std::size_t>(count);
}

} // namespace whorl::c_api

const char* whorl_error(void) {
    return whorl::c_api::last_error.data();
}
