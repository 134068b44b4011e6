#pragma once

#include "base/grid.h"
#include "io/numbering.h"
#include "io/output_file.h"
#include "whorl/field_view.h"

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace whorl::io {

/// One value, or one vector, for each cell. A component with no samples is zero.
struct VtkArray {
    std::string name;
    std::vector<FieldView> components;
};

/// VTK image data through time: STEM-000120.vti for step 120, and STEM.pvd, which lists them.
/// Each fault is a `RunError` that names the file.
class VtkSeries {
public:
    explicit VtkSeries(const std::string& stem);

    [[nodiscard]] static std::string list_name(const std::string& stem) { return stem + ".pvd"; }
    [[nodiscard]] static Numbering frame_names(const std::string& stem) {
        return {stem + '-', 6, ".vti"};
    }

    /// The first array is the one that a viewer shows at first.
    void add(std::int64_t step, double time, const Grid& grid, std::span<const VtkArray> arrays);
    /// Puts the list in place.
    void commit();

private:
    std::string stem_;
    OutputFile list_;
};

} // namespace whorl::io
