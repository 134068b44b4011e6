#pragma once

#include "io/output_file.h"
#include "whorl/field_view.h"

#include <filesystem>
#include <span>
#include <vector>

namespace whorl::io {

/// Writes NumPy's format 1.0: float32 in C order, with the shape (rows, columns) for one channel
/// and (rows, columns, channels) for more. In 3D the layers come before all.
void write_npy(OutputFile& file, std::span<const FieldView> channels);

/// Reads an array of the shape that `write_npy` gives `like`, and returns its channels apart.
/// It takes float32 and float64, in either byte order, in C or Fortran order.
[[nodiscard]] std::vector<std::vector<float>> read_npy(const std::filesystem::path& path,
                                                       std::span<const FieldView> like);

} // namespace whorl::io
