#pragma once

#include "base/grid.h"
#include "whorl/field_view.h"

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace whorl::io {

/// A named field with one value, or a vector of three, at each cell centre.
struct VdbGrid {
    std::string name;
    Grid grid;
    std::vector<FieldView> components;
    bool is_velocity = false; ///< A velocity rotates with the volume, and a colour does not.
};

/// A voxel whose values are all smaller than this is left out.
inline constexpr float vdb_threshold = 1e-4F;

/// Whether Whorl was built with OpenVDB. If not, `write_vdb` throws.
[[nodiscard]] bool has_vdb();

/// What the grids of a file share.
struct VdbFrame {
    double time = 0;
    double seconds = 0; ///< From one frame to the next.
    bool z_up = false;  ///< The box's (x, y, z) become (x, −z, y), in velocities too.
};

/// Writes the grids in world units, with the origin at the centre of the box's floor. Scalars are
/// fog volumes. A `RunError` names the file.
void write_vdb(const std::filesystem::path& path, const VdbFrame& frame,
               std::span<const VdbGrid> grids);

} // namespace whorl::io
