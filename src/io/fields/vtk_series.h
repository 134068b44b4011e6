#pragma once

#include "base/grid.h"
#include "io/files/numbering.h"
#include "io/files/output_file.h"
#include "whorl/field_view.h"

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace whorl::io {

/// A named field with a value or a vector for each cell. An empty component is written as zeros.
struct VtkArray {
    std::string name;
    std::vector<FieldView> components;
};

/// Writes a time series of VTK image data: STEM-000120.vti for step 120, and STEM.pvd, which lists
/// the frames. Every failure is a `RunError` that names the file.
class VtkSeries {
public:
    explicit VtkSeries(const std::string& stem);

    [[nodiscard]] static std::string list_name(const std::string& stem) { return stem + ".pvd"; }
    [[nodiscard]] static Numbering frame_names(const std::string& stem) {
        return {stem + '-', 6, ".vti"};
    }

    /// Writes one frame. The first array is the one that a viewer shows by default.
    void add(std::int64_t step, double time, const Grid& grid, std::span<const VtkArray> arrays);
    /// Finishes the .pvd file.
    void commit();

private:
    std::string stem_;
    std::optional<OutputFile> list_; ///< The .pvd file, which is opened once its folder exists.
};

} // namespace whorl::io
