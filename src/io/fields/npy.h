#pragma once

#include "io/files/output_file.h"
#include "whorl/field_view.h"

#include <filesystem>
#include <span>
#include <vector>

namespace whorl::io {

/// Writes NumPy's format 1.0: float32 in C order. The shape is (rows, columns), with layers as a
/// first axis in 3D, and with channels as a last axis if there are several.
void write_npy(OutputFile& file, std::span<const FieldView> channels);

/// Writes the data of such an array, with no header. An empty channel is written as zeros.
void write_interleaved(OutputFile& file, std::span<const FieldView> channels);

/// Reads an array of the shape that `write_npy` would give `like`, and returns each channel's
/// values. It accepts float32 and float64, in either byte order and in C or Fortran order.
[[nodiscard]] std::vector<std::vector<float>> read_npy(const std::filesystem::path& path,
                                                       std::span<const FieldView> like);

} // namespace whorl::io
