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

/// Writes the grids in world units, scalars as fog volumes. A `RunError` names the file.
void write_vdb(const std::filesystem::path& path, double time, std::span<const VdbGrid> grids);

} // namespace whorl::io
