#pragma once

#include "io/documents/container.h"
#include "session/recording.h"

#include <filesystem>

namespace whorl::io {

/// Whether the name ends in ".whorl", in any letter case, or the file starts as a document does.
[[nodiscard]] bool is_document(const std::filesystem::path& path);

/// Whole or not at all. Throws `RunError`.
void write_document(const std::filesystem::path& path, const Document& document);

/// Each fault is an `InputError` that starts with the file's name. Whether the state fits the
/// scene is for `Timeline::resume` to find.
[[nodiscard]] Document read_document(const std::filesystem::path& path);
/// The same, from its parts, and with no name.
[[nodiscard]] Document document_from(const Parts& parts);

} // namespace whorl::io
