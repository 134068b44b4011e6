#include "io/result_table.h"

#include "io/files/output_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace whorl::io {

std::string number_cell(double value) {
    return fmt::format("{:.9g}", value);
}

std::string to_text(const ResultTable& table) {
    std::string text = fmt::format("{}\n", fmt::join(table.columns, ","));
    for (const CsvRow& row : table.rows) text += fmt::format("{}\n", fmt::join(row, ","));
    return text;
}

void write_table(const std::filesystem::path& path, const ResultTable& table) {
    CsvWriter file(path, table.columns);
    for (const CsvRow& row : table.rows) file.add(row);
    file.commit();
}

ResultTable surface_table() {
    return {
        "surface",
        {"body", "outline", "length", "x", "y", "angle", "pressure", "shear", "cp", "cf", "point"}};
}

void add_surface(ResultTable& table, std::size_t body, std::span<const SurfacePoint> points) {
    constexpr std::array kinds{"", "separation", "attachment"};
    for (const SurfacePoint& point : points) {
        CsvRow& row =
            table.rows.emplace_back(CsvRow{std::to_string(body), std::to_string(point.outline)});
        for (const double value : {point.length, point.at.x, point.at.y, point.angle,
                                   point.pressure, point.shear, point.cp, point.cf})
            row.push_back(number_cell(value));
        row.emplace_back(kinds.at(static_cast<std::size_t>(point.kind)));
    }
}

ResultTable spectrum_table(std::span<const Vec2> points) {
    ResultTable table{"spectrum", {"wavenumber", "energy"}};
    for (const Vec2 point : points)
        table.rows.push_back({number_cell(point.x), number_cell(point.y)});
    return table;
}

} // namespace whorl::io
