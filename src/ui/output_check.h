#pragma once

#include "ui/workbench.h"

#include <filesystem>

namespace whorl::ui {

enum class OutputKind { document, scene, other };

/// Throws `InputError` if `path` is, under any name, a file that the present work comes from: its
/// document, its scene file or one of its pictures. A document or a scene may be saved over itself.
void check_output(const Workbench& bench, const std::filesystem::path& path, OutputKind kind);

} // namespace whorl::ui
