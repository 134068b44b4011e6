#include "io/fields/vtk_series.h"

#include "io/fields/npy.h"

#include <fmt/format.h>

#include <bit>

namespace whorl::io {
namespace {

std::string xml_attribute(std::string_view text) {
    std::string escaped;
    for (const char c : text) {
        if (std::string_view("&<>\"\t\n\r").find(c) == std::string_view::npos)
            escaped += c;
        else
            escaped += fmt::format("&#{:d};", c);
    }
    return escaped;
}

std::string vtk_preamble(std::string_view type) {
    return fmt::format("<?xml version=\"1.0\"?>\n"
                       R"(<VTKFile type="{}" version="1.0" byte_order="{}Endian" )"
                       "header_type=\"UInt64\">\n",
                       type, std::endian::native == std::endian::little ? "Little" : "Big");
}

std::uint64_t bytes_of(const VtkArray& array, const Grid& grid) {
    return sizeof(float) * array.components.size() * grid.cells();
}

/// Returns the XML that precedes a frame's raw data. The extent counts the corners of the cells.
std::string vti_header(double time, const Grid& grid, std::span<const VtkArray> arrays) {
    std::string list;
    std::uint64_t offset = 0;
    for (const VtkArray& array : arrays) {
        list += fmt::format(R"(<DataArray type="Float32" Name="{}" NumberOfComponents="{}" )"
                            "format=\"appended\" offset=\"{}\"/>\n",
                            array.name, array.components.size(), offset);
        offset += sizeof offset + bytes_of(array, grid);
    }
    return vtk_preamble("ImageData") +
           fmt::format(R"(<ImageData WholeExtent="{0}" Origin="0 0 0" Spacing="{1} {1} {1}">
<FieldData>
<DataArray type="Float64" Name="TimeValue" NumberOfTuples="1" format="ascii">{2}</DataArray>
</FieldData>
<Piece Extent="{0}">
<CellData Vectors="{3}">
{4}</CellData>
</Piece>
</ImageData>
<AppendedData encoding="raw">
_)",
                       fmt::format("0 {} 0 {} 0 {}", grid.columns, grid.rows, grid.layers), grid.h,
                       time, arrays.front().name, list);
}

} // namespace

VtkSeries::VtkSeries(const std::string& stem) : stem_(stem) {
    make_folder_for(stem);
    list_.emplace(list_name(stem));
    list_->write(vtk_preamble("Collection") + "<Collection>\n");
}

void VtkSeries::add(std::int64_t step, double time, const Grid& grid,
                    std::span<const VtkArray> arrays) {
    const std::filesystem::path path = frame_names(stem_).name(step);
    OutputFile file(path);
    file.write(vti_header(time, grid, arrays));
    for (const VtkArray& array : arrays) {
        const std::uint64_t bytes = bytes_of(array, grid);
        file.write({reinterpret_cast<const char*>(&bytes), sizeof bytes});
        write_interleaved(file, array.components);
    }
    file.write("\n</AppendedData>\n</VTKFile>\n");
    file.commit();
    list_->write(fmt::format("<DataSet timestep=\"{}\" part=\"0\" file=\"{}\"/>\n", time,
                             xml_attribute(path.filename().string())));
}

void VtkSeries::commit() {
    list_->write("</Collection>\n</VTKFile>\n");
    list_->commit();
}

} // namespace whorl::io
