#pragma once

#include "io/files/csv.h"
#include "whorl/readouts.h"

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace whorl::io {

/// Results in rows and columns, to be written as a CSV file.
struct ResultTable {
    std::string name;
    CsvRow columns;
    std::vector<CsvRow> rows{};
};

[[nodiscard]] std::string number_cell(double value);
[[nodiscard]] std::string to_text(const ResultTable& table);
/// Throws `RunError`.
void write_table(const std::filesystem::path& path, const ResultTable& table);

/// A table with no rows yet, for the surfaces of bodies.
[[nodiscard]] ResultTable surface_table();
void add_surface(ResultTable& table, std::size_t body, std::span<const SurfacePoint> points);

/// Each point has a wavenumber and the energy for each unit of that.
[[nodiscard]] ResultTable spectrum_table(std::span<const Vec2> points);

} // namespace whorl::io
