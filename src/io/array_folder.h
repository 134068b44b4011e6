#pragma once

#include "session/timeline.h"

#include <filesystem>
#include <optional>
#include <vector>

namespace whorl::io {

/// The files that `dump_arrays` would write if the session had heat.
[[nodiscard]] std::vector<std::filesystem::path> dump_files(const Scene& scene,
                                                            const std::filesystem::path& folder);

/// Makes `folder` and checks that it can be written, so that a long run does not end in vain.
void prepare_dump(const std::filesystem::path& folder);

/// Writes u.npy, v.npy, pressure.npy and ink.npy, and w.npy and temperature.npy if there are such
/// fields. If one cannot be written, none is replaced.
void dump_arrays(Session& session, const std::filesystem::path& folder);

/// A file in `folder` that `dump_arrays` does not replace, and that would be loaded with the rest.
[[nodiscard]] std::optional<std::filesystem::path> stale_array(const Session& session,
                                                               const std::filesystem::path& folder);

/// Loads whichever of those files `folder` holds. It must hold at least one.
void load_arrays(Timeline& timeline, const std::filesystem::path& folder);

} // namespace whorl::io
