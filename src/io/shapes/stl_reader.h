#pragma once

#include "geometry/mesh.h"

#include <memory>
#include <string>
#include <string_view>
#include <vector>

// STL files. Their normals are ignored. Every failure is an `InputError` that starts with `name`.

namespace whorl::io {

inline constexpr std::size_t max_mesh_triangles = 1'000'000;

/// A binary STL may begin with "solid" too, so it is told by the bytes that text would not have.
[[nodiscard]] bool is_binary_stl(std::string_view bytes);
[[nodiscard]] bool is_text_stl(std::string_view text);

[[nodiscard]] std::vector<Mesh::Triangle> read_binary_stl(std::string_view bytes,
                                                          const std::string& name);
[[nodiscard]] std::vector<Mesh::Triangle> read_text_stl(std::string_view text,
                                                        const std::string& name);

[[nodiscard]] std::shared_ptr<const Mesh> mesh_from(std::vector<Mesh::Triangle> triangles,
                                                    const std::string& name);

} // namespace whorl::io
