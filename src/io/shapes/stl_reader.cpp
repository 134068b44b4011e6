#include "io/shapes/stl_reader.h"

#include "base/strings.h"
#include "io/shapes/text_lines.h"
#include "whorl/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace whorl::io {
namespace {

constexpr std::size_t stl_header_bytes = 84;
constexpr std::size_t stl_triangle_bytes = 50;
constexpr double max_stl_coordinate = 1e12;

void check_triangle_count(std::size_t count, const std::string& name) {
    if (count > max_mesh_triangles)
        throw InputError(fmt::format("{}: it has {} triangles or more, past the limit of {}", name,
                                     count, max_mesh_triangles));
}

glm::vec3 vertex_on(const TextLines& lines) {
    glm::vec3 vertex(0);
    for (int axis = 0; axis < 3; ++axis) {
        const std::optional<double> number =
            number_in(lines.words().size() == 4 ? lines.words()[axis + 1] : "");
        if (!number || std::abs(*number) > max_stl_coordinate)
            lines.refuse(lines.number(), fmt::format("{} is not a vertex with three numbers",
                                                     in_quotes(trimmed(lines.line()))));
        vertex[axis] = static_cast<float>(*number);
    }
    return vertex;
}

} // namespace

bool is_binary_stl(std::string_view bytes) {
    const bool is_utf16 = bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
    return !is_utf16 && bytes.substr(0, stl_header_bytes).find('\0') != std::string_view::npos;
}

bool is_text_stl(std::string_view text) {
    TextLines lines(text, "");
    return lines.next() && lower_case(lines.words()[0]).starts_with("solid") && lines.next() &&
           !number_in(lines.words()[0]);
}

std::vector<Mesh::Triangle> read_binary_stl(std::string_view bytes, const std::string& name) {
    if (bytes.size() < stl_header_bytes)
        throw InputError(name + ": it is too short for a binary STL");
    std::uint32_t count = 0;
    std::memcpy(&count, bytes.data() + stl_header_bytes - sizeof count, sizeof count);
    const std::size_t present = (bytes.size() - stl_header_bytes) / stl_triangle_bytes;
    if (present != count)
        throw InputError(
            fmt::format("{}: as a binary STL it announces {} triangles, but it holds {}", name,
                        count, present));
    check_triangle_count(count, name);
    std::vector<Mesh::Triangle> triangles(count);
    for (std::size_t k = 0; k < count; ++k) {
        std::array<float, 12> numbers{}; // The normal comes first.
        std::memcpy(numbers.data(), bytes.data() + stl_header_bytes + k * stl_triangle_bytes,
                    sizeof numbers);
        if (!std::all_of(numbers.begin() + 3, numbers.end(),
                         [](float x) { return std::abs(x) <= max_stl_coordinate; }))
            throw InputError(fmt::format(
                "{}: triangle {} has a coordinate that is not a number, or is past {:g}", name,
                k + 1, max_stl_coordinate));
        for (std::size_t corner = 0; corner < 3; ++corner)
            triangles[k][corner] = {numbers[3 * corner + 3], numbers[3 * corner + 4],
                                    numbers[3 * corner + 5]};
    }
    return triangles;
}

std::vector<Mesh::Triangle> read_text_stl(std::string_view text, const std::string& name) {
    constexpr auto keywords =
        std::to_array<std::string_view>({"facet", "outer", "endfacet", "color"});
    TextLines lines(text, name);
    std::vector<Mesh::Triangle> triangles;
    std::vector<glm::vec3> corners;
    while (lines.next()) {
        const std::string word = lower_case(lines.words()[0]);
        if (word == "vertex") {
            corners.push_back(vertex_on(lines));
        } else if (word == "endloop") {
            if (corners.size() != 3)
                lines.refuse(lines.number(),
                             fmt::format("a facet has {} vertices, and needs 3", corners.size()));
            triangles.push_back({corners[0], corners[1], corners[2]});
            corners.clear();
            check_triangle_count(triangles.size(), name);
        } else if (!word.starts_with("solid") && !word.starts_with("end") &&
                   std::ranges::count(keywords, word) == 0) {
            lines.refuse(lines.number(), fmt::format("{} is no line of an STL file",
                                                     in_quotes(trimmed(lines.line()))));
        }
    }
    if (!corners.empty()) lines.refuse(lines.number(), "it ends in the middle of a facet");
    return triangles;
}

std::shared_ptr<const Mesh> mesh_from(std::vector<Mesh::Triangle> triangles,
                                      const std::string& name) {
    try {
        return std::make_shared<const Mesh>(std::move(triangles));
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", name, error.what()));
    }
}

} // namespace whorl::io
