#pragma once

#include <filesystem>
#include <string>

/// The named files behind a `TemporaryFile`, which are called `.whorl-XXXXXXXX.part`.
namespace whorl::os {

[[nodiscard]] std::string random_part_name();

/// Deletes those that a killed process has left in the folder.
void delete_abandoned_parts(const std::filesystem::path& folder);

/// Deletes the file unless a `TemporaryFile` holds it. Each system has its own way to tell.
void delete_if_abandoned(const std::filesystem::path& part);

} // namespace whorl::os
