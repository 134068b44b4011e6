#pragma once

#include "whorl/command.h"

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace whorl {

// Errors are thrown on the thread that called the session, never on a worker thread of the solver.

/// An invalid scene, value or file. The running simulation is left as it was.
class InputError : public std::runtime_error {
public:
    explicit InputError(const std::string& message, std::vector<std::string> keys = {})
        : std::runtime_error(message), keys_(std::move(keys)) {}

    /// The scene keys at fault, if any.
    [[nodiscard]] const std::vector<std::string>& keys() const { return keys_; }

private:
    std::vector<std::string> keys_;
};

/// Valid input that could not be carried out: the flow blew up, or a write failed.
class RunError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// An unstable setting made the flow grow without bound. The fields are still finite.
class BlowUp : public RunError {
public:
    BlowUp(const std::string& message, Set cure) : RunError(message), cure_(std::move(cure)) {}

    /// The command that returns the unstable setting to a safe value.
    [[nodiscard]] const Set& cure() const { return cure_; }

private:
    Set cure_;
};

/// A step was abandoned at the request of `Session::interrupt_when`. The session is unchanged.
class Interrupted : public RunError {
public:
    Interrupted() : RunError("interrupted") {}
};

} // namespace whorl
