#pragma once

#include "whorl/readouts.h"

#include <optional>
#include <string_view>

namespace whorl {

/// A setting that the GPU engine has no passes for.
struct UnsupportedSetting {
    std::string_view key;
    std::string_view word;
    std::string_view reason; ///< A sentence.
};

/// The first such setting of `scene`, whichever engine it has.
[[nodiscard]] std::optional<UnsupportedSetting> unsupported_on_gpu(const Scene& scene);

/// In float16 no tolerance can be promised, so multigrid makes this many cycles.
[[nodiscard]] int fixed_cycles(const Scene& scene);
[[nodiscard]] bool has_fixed_cycles(const Scene& scene);

/// A sentence or two, if the GPU engine does not run as it was asked to. Else empty.
[[nodiscard]] std::string engine_warning(const Readouts& readouts);

/// Whether the GL renderer of that name works on the CPU.
[[nodiscard]] inline bool is_software(std::string_view renderer) {
    return renderer.starts_with("llvmpipe") || renderer.starts_with("softpipe");
}

} // namespace whorl
