#pragma once

#include "base/grid.h"
#include "whorl/field_view.h"

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace whorl::io {

/// One value, or a vector of three, at the centre of each cell.
struct VdbGrid {
    std::string name;
    Grid grid;
    std::vector<FieldView> components;
    bool is_velocity = false; ///< It turns with the volume, which a colour does not.
};

/// A voxel whose values are all smaller than this is left out.
inline constexpr float vdb_threshold = 1e-4F;

/// Whether Whorl was built with OpenVDB. If not, `write_vdb` throws.
[[nodiscard]] bool has_vdb();

/// In world units, as fog volumes. Each fault is a `RunError` that names the file.
void write_vdb(const std::filesystem::path& path, double time, std::span<const VdbGrid> grids);

} // namespace whorl::io
