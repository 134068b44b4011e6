#pragma once

#include "io/documents/container.h"
#include "session/recording.h"

#include <filesystem>

namespace whorl::io {

/// Whether the name ends in ".whorl", in any letter case, or the file starts as a document does.
[[nodiscard]] bool is_document(const std::filesystem::path& path);

/// Writes the whole file, or throws `RunError` and leaves any earlier file as it was.
void write_document(const std::filesystem::path& path, const Document& document);

/// Reads a document, or throws an `InputError` that starts with the file's name. Whether its state
/// fits its scene is checked later, by `Timeline::resume`.
[[nodiscard]] Document read_document(const std::filesystem::path& path);
/// Reads a document from parts that are already unpacked. Its errors name no file.
[[nodiscard]] Document document_from(const Parts& parts, std::uint32_t format = document_format);

} // namespace whorl::io
