#pragma once

#include "session/timeline.h"

#include <filesystem>
#include <optional>
#include <vector>

namespace whorl::io {

/// Lists every file that `dump_arrays` may write for `scene`, including temperature.npy.
[[nodiscard]] std::vector<std::filesystem::path> dump_files(const Scene& scene,
                                                            const std::filesystem::path& folder);

/// Writes u.npy, v.npy, pressure.npy, ink.npy and solid.npy, plus w.npy in 3D and temperature.npy
/// with heat. If one of them cannot be written, none is replaced. Returns any file of an earlier
/// dump that is left in `folder`, and that `load_arrays` would read.
std::optional<std::filesystem::path> dump_arrays(Session& session,
                                                 const std::filesystem::path& folder);

/// Loads whichever of the dumped arrays `folder` holds. Throws `InputError` if it holds none.
void load_arrays(Timeline& timeline, const std::filesystem::path& folder);

} // namespace whorl::io
