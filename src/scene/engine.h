#pragma once

#include "whorl/readouts.h"

#include <optional>
#include <string_view>

namespace whorl {

/// A setting that the GPU engine does not implement.
struct UnsupportedSetting {
    std::string_view key;
    std::string_view word;   ///< The key's value.
    std::string_view reason; ///< A whole sentence, for the user.
};

/// The first unsupported setting of `scene`, whichever engine the scene selects.
[[nodiscard]] std::optional<UnsupportedSetting> unsupported_on_gpu(const Scene& scene);

/// The number of V-cycles that multigrid makes in float16, where no tolerance can be promised.
[[nodiscard]] int fixed_cycles(const Scene& scene);
[[nodiscard]] bool has_fixed_cycles(const Scene& scene);

/// A warning if the GPU engine does not run as it was asked to, and otherwise an empty string.
[[nodiscard]] std::string engine_warning(const Readouts& readouts);

/// Whether the OpenGL renderer of that name is a software rasteriser.
[[nodiscard]] inline bool is_software(std::string_view renderer) {
    return renderer.starts_with("llvmpipe") || renderer.starts_with("softpipe");
}

} // namespace whorl
