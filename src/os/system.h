#pragma once

#include <cstddef>
#include <cstdio>
#include <ctime>
#include <filesystem>

/// All that depends on the operating system.
namespace whorl::os {

/// Bytes that this process can still take: the least that the machine, its control group and its
/// address-space limit allow.
[[nodiscard]] std::size_t free_memory();

/// The cores that this process may run on and that its control group gives it time for.
[[nodiscard]] int usable_cores();

/// The user's pictures folder if there is one, and else the current folder.
[[nodiscard]] std::filesystem::path pictures_folder();

/// The date and the time of day, in the user's zone.
[[nodiscard]] std::tm local_time();

[[nodiscard]] bool is_terminal(std::FILE* stream);

/// If `path` is where standard output or standard error goes, a new stream that shares its
/// position; else null.
[[nodiscard]] std::FILE* reopen_standard_stream(const std::filesystem::path& path);

/// Waits until what was written to `file` is on the disk. On failure, false, with `errno` set.
[[nodiscard]] bool sync_to_disk(std::FILE* file);

/// From now on, Ctrl+C or a request to terminate only makes `interrupted` true; a second one kills.
/// A write past the file size limit fails as on a full disk.
void catch_signals();
[[nodiscard]] bool interrupted();

/// From now on, a write to a pipe that nobody reads fails, where it would kill the process.
void survive_broken_pipes();

} // namespace whorl::os
