#pragma once

#include <span>
#include <string_view>

namespace whorl {

/// A file built into the program by cmake/Embed.cmake.
struct EmbeddedFile {
    std::string_view name;
    std::string_view bytes;
};

} // namespace whorl
