#pragma once

#include "whorl/error.h"

#include <filesystem>
#include <fstream>
#include <iterator>
#include <random>
#include <string>

namespace whorl::test {

/// Calls `act`, and returns the message of the `Error` that it throws.
template <class Error = InputError, class Act>
std::string message_of(const Act& act) {
    try {
        act();
    } catch (const Error& error) {
        return error.what();
    }
    return "(nothing was thrown)";
}

/// A temporary folder with a space and an accent in its name. The destructor removes it.
class ScratchFolder {
public:
    ScratchFolder() { std::filesystem::create_directory(path); }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path, ignored);
    }

    void write(const std::string& name, const std::string& bytes) const {
        std::ofstream(path / name, std::ios::binary) << bytes;
    }
    [[nodiscard]] std::string read(const std::string& name) const {
        std::ifstream file(path / name, std::ios::binary);
        return {std::istreambuf_iterator<char>(file), {}};
    }
    [[nodiscard]] auto count() const {
        return std::distance(std::filesystem::directory_iterator(path), {});
    }

    const std::filesystem::path path = std::filesystem::temp_directory_path() /
                                       ("whorl tést " + std::to_string(std::random_device{}()));
};

} // namespace whorl::test
