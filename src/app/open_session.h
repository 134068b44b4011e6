#pragma once

#include "app/cli/options.h"
#include "gpu/solver.h"
#include "io/open_source.h"

namespace whorl::app {

using io::OpenedSource;

/// Returns the engine options of a headless run: all cores, and no fallback if the GPU fails.
[[nodiscard]] gpu::Options headless_engines();

// These open the command line's SOURCE as `io::open_scene` and `io::open_source` do, and print its
// warnings. `--threads` overrides `engines`.
[[nodiscard]] Session open_session(const SourceOptions& options, const gpu::Options& engines);
[[nodiscard]] OpenedSource open_source(const SourceOptions& options, const gpu::Options& engines,
                                       bool replay, Keyframes::Budget budget);

} // namespace whorl::app
