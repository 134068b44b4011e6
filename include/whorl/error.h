#pragma once

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace whorl {

/// A scene, value or file that Whorl refuses. Whatever was running is left as it was.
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

} // namespace whorl
